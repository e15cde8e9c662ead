package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/**
 * Writes expressions for the stages of one pipeline, and names the fields that hold their values. It refuses what the
 * server computes otherwise than SQL, such as integer arithmetic, which there overflows without an error.
 */
final class PipelineTerms {
    /** The server refuses documents nested 200 deep, and one level of SQL may take ten. */
    private static final int DEEPEST = 12;

    private static final Map<String, String> ARITHMETIC = Map.of("+", "$add", "-", "$subtract", "*", "$multiply");
    private static final BsonString A = new BsonString("$$a");
    private static final BsonString B = new BsonString("$$b");

    private final CollectionShape shape;
    private final Consumer<DocumentField> onRead;
    private final Set<String> taken = new HashSet<>();
    private int named;

    PipelineTerms(CollectionShape shape, Consumer<DocumentField> onRead) {
        this.shape = shape;
        this.onRead = onRead;
        shape.fields().forEach(field -> taken.add(field.path().keys().get(0)));
    }

    static BsonValue call(String operator, BsonValue... operands) {
        return new BsonDocument(operator, new BsonArray(List.of(operands)));
    }

    static BsonValue isNull(BsonValue value) {
        return call("$eq", value, BsonNull.VALUE);
    }

    static BsonValue isNaN(BsonValue value) {
        return call("$eq", value, new BsonDouble(Double.NaN));
    }

    /** A field's value, null where it is missing, if the server groups and orders its values as Weft does. */
    BsonValue read(DocumentField field) {
        if (FieldMatch.of(field, shape.comparesByCodePoint())
                .filter(FieldMatch::judgesAll)
                .isEmpty()) {
            throw new Untranslatable(field.column().name());
        }
        onRead.accept(field);
        return call("$ifNull", new BsonString("$" + field.path()), BsonNull.VALUE);
    }

    /** A place for computed values, under a name that no column has. */
    DocumentField newField(DataType type) {
        return newField(type.isInteger() ? DataType.BIGINT : type, FieldMatch.typesHolding(type));
    }

    /** A place for values that are taken from another field. */
    DocumentField newFieldLike(DocumentField field) {
        return newField(field.column().type(), field.types());
    }

    private DocumentField newField(DataType type, Set<BsonType> types) {
        if (types.isEmpty()) {
            throw new Untranslatable(type.toString());
        }
        String name;
        do {
            name = "c" + named++;
        } while (taken.contains(name));
        return new DocumentField(
                new Column(name, type, "computed"), FieldPath.TOP.child(name), types, Set.of(), false, false);
    }

    BsonValue write(RexNode node, List<DocumentField> input) {
        return write(node, input, 0);
    }

    private BsonValue write(RexNode node, List<DocumentField> input, int depth) {
        if (node instanceof RexInputRef column) {
            DocumentField field = input.get(column.getIndex());
            return field.types().contains(BsonType.OBJECT_ID) ? call("$toString", read(field)) : read(field);
        }
        if (Literals.isConstant(node)) {
            return new BsonDocument("$literal", literal(Literals.value(node)));
        }
        if (!(node instanceof RexCall call) || depth > DEEPEST) {
            throw new Untranslatable("this expression");
        }
        BsonValue[] operands = call.getOperands().stream()
                .map(operand -> write(operand, input, depth + 1))
                .toArray(BsonValue[]::new);

        return switch (call.getKind()) {
            case IS_NULL -> isNull(operands[0]);
            case IS_NOT_NULL -> call("$not", isNull(operands[0]));
            case IS_TRUE -> call("$eq", operands[0], BsonBoolean.TRUE);
            case NOT -> unlessNull("$ne", operands[0], BsonBoolean.TRUE);
            case AND -> logic(operands, false);
            case OR -> logic(operands, true);
            case COALESCE -> call("$ifNull", operands);
            case CASE -> choice(operands);

            case EQUALS -> comparison("$eq", call, operands);
            case NOT_EQUALS -> comparison("$ne", call, operands);
            case LESS_THAN -> comparison("$lt", call, operands);
            case LESS_THAN_OR_EQUAL -> comparison("$lte", call, operands);
            case GREATER_THAN -> comparison("$gt", call, operands);
            case GREATER_THAN_OR_EQUAL -> comparison("$gte", call, operands);

            case CAST -> {
                if (!MatchWriter.widens(call)) {
                    throw new Untranslatable("this cast");
                }
                yield operands[0];
            }
            default -> arithmetic(call, operands);
        };
    }

    private BsonValue literal(@Nullable Object value) {
        if (value == null) {
            return BsonNull.VALUE;
        } else if (value instanceof Boolean truth) {
            return BsonBoolean.valueOf(truth);
        } else if (value instanceof Long integer) {
            return new BsonInt64(integer);
        } else if (value instanceof Double number) {
            return new BsonDouble(number);
        } else if (value instanceof BigDecimal decimal && decimal.precision() <= FieldMatch.DECIMAL128_DIGITS) {
            return new BsonDecimal128(new Decimal128(decimal));
        } else if (value instanceof String text && shape.comparesByCodePoint()) {
            return new BsonString(text);
        } else if (value instanceof Instant time) {
            return Optional.ofNullable(BsonValues.dateTime(time))
                    .orElseThrow(() -> new Untranslatable("this constant"));
        }
        throw new Untranslatable("this constant");
    }

    /** Doubles are left out for their NaN. */
    private BsonValue comparison(String operator, RexCall call, BsonValue[] operands) {
        for (RexNode operand : call.getOperands()) {
            DataType type = Types.of(operand.getType());
            if (type.equals(DataType.DOUBLE) || FieldMatch.typesHolding(type).isEmpty()) {
                throw new Untranslatable("a comparison of " + type);
            }
        }
        return unlessNull(operator, operands[0], operands[1]);
    }

    private static BsonValue arithmetic(RexCall call, BsonValue[] operands) {
        String operator = ARITHMETIC.get(call.getOperator().getName());
        DataType type = Types.of(call.getType());
        if (operator == null
                || operands.length != 2
                || type.kind() != DataType.Kind.DECIMAL
                || type.precision() > FieldMatch.DECIMAL128_DIGITS) {
            throw new Untranslatable(call.getOperator().getName() + " on " + type);
        }
        return call(operator, call("$toDecimal", operands[0]), call("$toDecimal", operands[1]));
    }

    private static BsonValue unlessNull(String operator, BsonValue left, BsonValue right) {
        return let(
                new BsonDocument("a", left).append("b", right),
                call("$cond", call("$or", isNull(A), isNull(B)), BsonNull.VALUE, call(operator, A, B)));
    }

    /** One operand with the deciding value settles it. Without one, a NULL leaves it open. */
    private static BsonValue logic(BsonValue[] operands, boolean deciding) {
        BsonValue undecided =
                call("$cond", call("$in", BsonNull.VALUE, A), BsonNull.VALUE, BsonBoolean.valueOf(!deciding));
        return let(
                new BsonDocument("a", new BsonArray(List.of(operands))),
                call("$cond", call("$in", BsonBoolean.valueOf(deciding), A), BsonBoolean.valueOf(deciding), undecided));
    }

    private static BsonValue choice(BsonValue[] operands) {
        BsonArray branches = new BsonArray();
        for (int i = 0; i + 1 < operands.length; i += 2) {
            branches.add(new BsonDocument("case", operands[i]).append("then", operands[i + 1]));
        }
        return new BsonDocument(
                "$switch", new BsonDocument("branches", branches).append("default", operands[operands.length - 1]));
    }

    private static BsonValue let(BsonDocument variables, BsonValue body) {
        return new BsonDocument("$let", new BsonDocument("vars", variables).append("in", body));
    }
}
