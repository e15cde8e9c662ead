package dev.weft.adapters.expression;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Mostly;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Conversions between types. One on a constant is done at once, so that stores see plain values. */
public final class Casts {
    /** Gives its first operand, unless that is NULL and the second is not: then the second is a misfit. */
    private static final String OR_MISFIT = "or_misfit";

    /** Gives its first operand, the cast of the second, unless the cast lost digits. */
    private static final String WITHOUT_LOSS = "without_loss";

    /** What text becomes in a cast to {@code numeric} with no scale. */
    private static final DataType TEXT_AS_NUMERIC = DataType.trimmedDecimal(DataType.MAX_PRECISION, 12);

    private Casts() {}

    public static RexNode cast(RexNode value, RelDataType type) {
        if (Types.same(value.getType(), type)) {
            return value;
        }
        DataType to = Types.of(type);
        UndecidedText.refuseCast(value, to);
        if (Types.asMostly(value.getType()).isPresent() && (to.isNumber() || to.isTemporal())) {
            return cast(settled(value), type);
        }
        return convert(value, type, false);
    }

    public static RexNode tryCast(RexNode value, RelDataType type) {
        DataType to = Types.of(type);
        if (Types.asMostly(value.getType()).isPresent() && (to.isNumber() || to.isTemporal())) {
            return tryCast(fitting(value), type);
        }
        return Types.same(value.getType(), type) ? value : convert(value, type, true);
    }

    /** A cast to {@code numeric} with no precision, which keeps the digits that the value has. */
    public static RexNode toNumeric(RexNode value, boolean orNull) {
        UndecidedText.refuse(value);
        RexNode number = orNull ? fitting(value) : settled(value);
        DataType from = Expressions.typeOf(number);
        if (from.isNumber()) {
            boolean exact = from.isInteger() || from.kind() == Kind.DECIMAL;
            return cast(number, exact ? Types.toCalcite(CommonType.asDecimal(from)) : Types.QUOTIENT);
        }
        if (RexLiteral.isNullLiteral(number)) {
            return Literals.of(null, TEXT_AS_NUMERIC);
        }
        if (Literals.valueIfConstant(number) instanceof String text && !orNull) {
            return Literals.decimal(LiteralText.number(text));
        }
        RelDataType type = Types.toCalcite(TEXT_AS_NUMERIC);
        return orNull
                ? tryCast(number, type)
                : Function.call(
                        WITHOUT_LOSS, type, List.of(cast(number, type), Expressions.cast(number, DataType.TEXT)));
    }

    /** Mostly-text as its numbers or dates, failing on a misfit. Undecided text fails; any other value is as it is. */
    public static RexNode settled(RexNode value) {
        UndecidedText.refuse(value);
        Optional<Mostly> mostly = Types.asMostly(value.getType());
        if (mostly.isEmpty()) {
            return value;
        }
        RexNode fitting = fitting(value);
        RexNode origin = Literals.text(mostly.get().table() + "." + mostly.get().column());
        return Function.call(OR_MISFIT, fitting.getType(), List.of(fitting, value, origin));
    }

    /** Mostly-text as its numbers or dates, with NULL for a misfit. Any other value as it is. */
    static RexNode fitting(RexNode value) {
        return Types.asMostly(value.getType()).isPresent()
                ? convert(value, CommonType.intended(value.getType()), true)
                : value;
    }

    /** The values, converted to the type in which they meet. */
    public static List<RexNode> toCommonType(String name, List<RexNode> values) {
        List<RexNode> typed = typeLiterals(values);
        Optional<RelDataType> met =
                CommonType.of(typed.stream().map(RexNode::getType).toList());
        if (met.isEmpty()) {
            typed.forEach(UndecidedText::refuse);
        }
        RelDataType common = met.orElseThrow(() -> new WeftException(
                ErrorCode.INVALID_QUERY,
                "The types "
                        + String.join(
                                " and ",
                                typed.stream()
                                        .filter(value -> !Types.isUntyped(value.getType()))
                                        .map(value -> Types.name(value.getType()))
                                        .distinct()
                                        .toList())
                        + " cannot be matched in " + name + ". A CAST can convert one of them."));
        return typed.stream().map(value -> cast(value, common)).toList();
    }

    /** Reads quoted literals beside a decimal with all their digits, which the decimal's own scale could round. */
    static List<RexNode> typeLiterals(List<RexNode> values) {
        boolean decimal =
                values.stream().anyMatch(value -> Expressions.typeOf(value).kind() == Kind.DECIMAL);
        return values.stream()
                .map(value -> decimal && isQuoted(value) ? toNumeric(value, false) : value)
                .toList();
    }

    static boolean isQuoted(RexNode value) {
        return Types.isUntyped(value.getType()) && Literals.valueIfConstant(value) != null;
    }

    private static RexNode convert(RexNode value, RelDataType type, boolean orNull) {
        DataType from = Expressions.typeOf(value);
        DataType to = Types.of(type);
        if (value.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR) && to.kind() == Kind.ARRAY && !orNull) {
            List<RexNode> elements = new ArrayList<>();
            ((RexCall) value).getOperands().forEach(each -> elements.add(Expressions.cast(each, to.elementType())));
            return Literals.REX.makeCall(type, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, elements);
        }
        if (!isPossible(from, to)) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "A value of type " + Types.name(value.getType()) + " cannot be cast to " + Types.name(type) + ".");
        }
        if (Literals.isConstant(value)
                && !Types.isQuotient(type)
                && Types.asMostly(type).isEmpty()
                && Types.asUndecided(type).isEmpty()) {
            try {
                Optional<RexNode> folded = fold(value, to);
                if (folded.isPresent()) {
                    return folded.get();
                }
            } catch (WeftException unreadable) {
                if (!orNull) {
                    throw unreadable;
                }
                return Literals.of(null, to);
            }
        }
        return Literals.REX.makeAbstractCast(Types.nullable(type), value, orNull);
    }

    private static Optional<RexNode> fold(RexNode constant, DataType to) {
        Object value = Literals.value(constant);
        if (value == null) {
            return Optional.of(Literals.of(null, to));
        }
        if (value instanceof String text
                && (Expressions.typeOf(constant).kind() == Kind.TEXT || to.kind() == Kind.TEXT)) {
            return Optional.of(Literals.of(LiteralText.read(text, to), to));
        }
        if ((value instanceof Long || value instanceof BigDecimal) && to.kind() == Kind.DOUBLE) {
            return Optional.of(Literals.of(((Number) value).doubleValue(), to));
        }
        return ExactValues.as(value, to).map(exact -> Literals.of(exact, to));
    }

    private static boolean isPossible(DataType from, DataType to) {
        if (from.kind() == Kind.ARRAY && to.kind() == Kind.ARRAY) {
            return isPossible(from.elementType(), to.elementType());
        }
        return from.kind() == to.kind()
                || from.kind() == Kind.TEXT
                || to.kind() == Kind.TEXT
                || (from.isNumber() && to.isNumber())
                || (from.isTemporal() && (to.isTemporal() || (to.kind() == Kind.TIME && from.kind() != Kind.DATE)))
                || (from.isInteger() && to.kind() == Kind.BOOLEAN)
                || (from.kind() == Kind.BOOLEAN && to.isInteger())
                || (from.kind() == Kind.JSON && (to.isNumber() || to.kind() == Kind.BOOLEAN));
    }
}
