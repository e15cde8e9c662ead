package dev.weft.adapters.mongodb;

import static dev.weft.adapters.mongodb.PipelineTerms.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Writes one aggregate as a {@code $group}, and a stage after it that makes SQL's results of what was gathered. */
final class GroupWriter {
    /** A Decimal128 has 34 digits and then rounds. This leaves room for the sum of ten billion largest values. */
    private static final int MOST_SUMMED_DIGITS = 24;

    private static final BsonInt32 ZERO = new BsonInt32(0);
    private static final BsonInt32 ONE = new BsonInt32(1);

    /** A $group of no documents gives none, where SQL gives one row. A $facet always gives one. */
    private static final List<BsonDocument> ALWAYS_ONE_ROW = List.of(
            BsonDocument.parse("{$facet: {rows: [{$limit: 1}]}}"),
            BsonDocument.parse("{$replaceRoot: {newRoot: {$ifNull: [{$arrayElemAt: ['$rows', 0]}, {}]}}}"));

    private final PipelineTerms terms;
    private final List<DocumentField> input;
    private final BsonDocument keys = new BsonDocument();
    private final BsonDocument group = new BsonDocument("_id", keys);
    private final BsonDocument results = new BsonDocument("_id", ZERO);

    GroupWriter(PipelineTerms terms, List<DocumentField> input) {
        this.terms = terms;
        this.input = input;
    }

    /** Returns where the aggregate's columns lie after the {@link #stages}. */
    List<DocumentField> write(Aggregate aggregate) {
        if (aggregate.getGroupType() != Aggregate.Group.SIMPLE
                || aggregate.getRowType().getFieldCount() == 0) {
            throw new Untranslatable("grouping sets");
        }
        List<DocumentField> outputs = new ArrayList<>();
        for (int key : aggregate.getGroupSet()) {
            String name = "k" + keys.size();
            keys.append(name, terms.read(input.get(key)));
            outputs.add(result(terms.newFieldLike(input.get(key)), new BsonString("$_id." + name)));
        }
        for (AggregateCall call : aggregate.getAggCallList()) {
            outputs.add(write(call));
        }
        return outputs;
    }

    List<BsonDocument> stages() {
        List<BsonDocument> stages = new ArrayList<>(List.of(new BsonDocument("$group", group)));
        if (keys.isEmpty()) {
            stages.addAll(ALWAYS_ONE_ROW);
        }
        stages.add(new BsonDocument("$project", results));
        return stages;
    }

    private DocumentField write(AggregateCall call) {
        // The set of a group's different values cannot spill, so DISTINCT could exhaust the server's memory.
        if (call.isDistinct() || call.getArgList().size() > 1) {
            throw new Untranslatable(call.toString());
        }
        DocumentField argument =
                call.getArgList().isEmpty() ? null : input.get(call.getArgList().get(0));
        BsonValue value = argument == null ? ONE : terms.read(argument);
        if (call.hasFilter()) {
            value = call("$cond", terms.read(input.get(call.filterArg)), value, BsonNull.VALUE);
        }
        SqlKind kind = call.getAggregation().getKind();
        if (kind == SqlKind.COUNT) {
            return result(terms.newField(DataType.BIGINT), call("$ifNull", count(value), ZERO));
        }
        if (argument == null) {
            throw new Untranslatable(call.toString());
        }
        DataType type = argument.column().type();
        if (kind == SqlKind.MIN || kind == SqlKind.MAX) {
            return result(terms.newFieldLike(argument), extreme(kind, value, type));
        }
        DataType resultType = Types.of(call.getType());
        BsonValue summed = summable(value, type, resultType);
        BsonValue result = switch (kind) {
            case SUM -> call("$cond", count(value), gather("$sum", summed), BsonNull.VALUE);
            case AVG -> Types.isQuotient(call.getType()) ? quotient(gather("$avg", summed)) : gather("$avg", summed);
            default -> throw new Untranslatable(call.toString());
        };
        return result(terms.newField(resultType), result);
    }

    private BsonValue count(BsonValue value) {
        return gather("$sum", value.equals(ONE) ? ONE : call("$cond", PipelineTerms.isNull(value), ZERO, ONE));
    }

    /** The server turns a sum of integers that overflows into a double, so they are summed as decimals. */
    private static BsonValue summable(BsonValue value, DataType type, DataType result) {
        if (type.equals(DataType.DOUBLE)) {
            return call("$toDouble", value);
        }
        if (!type.isNumber() || type.precision() > MOST_SUMMED_DIGITS) {
            throw new Untranslatable("a sum of " + type);
        }
        return call(result.isInteger() ? "$toLong" : "$toDecimal", value);
    }

    /** From a double to a decimal, the server rounds to 15 digits, as a quotient must be. */
    private static BsonValue quotient(BsonValue average) {
        return call("$toDouble", call("$toDecimal", call("$toDouble", average)));
    }

    /** NaN is the smallest double in the server, and the largest in SQL. */
    private BsonValue extreme(SqlKind kind, BsonValue value, DataType type) {
        if (!type.equals(DataType.DOUBLE)) {
            return gather(kind == SqlKind.MIN ? "$min" : "$max", value);
        }
        BsonValue smallest = gather("$min", value);
        return kind == SqlKind.MAX
                ? call("$cond", PipelineTerms.isNaN(smallest), smallest, gather("$max", value))
                : call(
                        "$ifNull",
                        gather("$min", call("$cond", PipelineTerms.isNaN(value), BsonNull.VALUE, value)),
                        smallest);
    }

    private BsonValue gather(String accumulator, BsonValue value) {
        String name = "a" + group.size();
        group.append(name, new BsonDocument(accumulator, value));
        return new BsonString("$" + name);
    }

    private DocumentField result(DocumentField field, BsonValue value) {
        results.append(field.path().toString(), value);
        return field;
    }
}
