package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.commons.lang3.StringUtils;

/** Turns values of any SQL type into what {@code SAME} and {@code MEMBER_OF} compare. A misfit becomes NULL. */
public final class Operations {
    private static final String SPACE = " \t\r\n\u00a0";

    private Operations() {}

    public static RexNode normalForm(SemanticType type, RexNode value) {
        return isNumberedAddress(type, value) ? Addresses.ofNumber(asLong(value)) : type.normalForm(text(value));
    }

    /** Holds for every {@linkplain TypeInference#isMisfit misfit}. Of a plug-in's type only Java can tell, so there for all. */
    public static RexNode mayBeMisfit(SemanticType type, RexNode value) {
        RexNode text = text(value);
        return type instanceof BuiltIn || type instanceof DeclaredType
                ? call("is null", Forms.when(type.hints().admit(text), type.normalForm(text)))
                : Literals.of(true, DataType.BOOLEAN);
    }

    /** Where a value lies among those of a type, if that has an order. */
    public static Optional<RexNode> position(SemanticType type, RexNode value) {
        if (isNumberedAddress(type, value)) {
            return Optional.of(Addresses.ofNumber(asLong(value)));
        }
        return type.position(text(value));
    }

    /** For a value of no semantic type: its text without regard to case and spacing. */
    public static RexNode asText(RexNode value) {
        return Forms.lower(Forms.replace(text(value), "[" + SPACE + "]+", " "));
    }

    public static RexNode asNumber(RexNode value) {
        return valueType(value).isNumber() ? fitting(value) : Casts.toNumeric(text(value), true);
    }

    public static RexNode asTime(RexNode value) {
        return valueType(value).isTemporal() ? fitting(value) : normalForm(Times.DATE_TIME, value);
    }

    /** The SQL type of a value, misfits aside. */
    public static DataType valueType(RexNode value) {
        return Types.of(CommonType.intended(value.getType()));
    }

    /** Whether a position lies in a range, both ends included, written so that the engine joins by sorting. */
    public static RexNode between(RexNode position, RexNode low, RexNode high) {
        return call("and", bounded(call(">=", position, low)), bounded(call("<=", position, high)));
    }

    private static RexNode bounded(RexNode comparison) {
        if (!(comparison instanceof RexCall sides)
                || sides.getOperands().stream().anyMatch(Literals::isConstant)) {
            return comparison;
        }
        RexNode end = sides.getOperands().get(1);
        return sides.clone(
                sides.getType(),
                List.of(
                        sides.getOperands().get(0),
                        Function.call(Comparisons.RANGE_BOUND, end.getType(), List.of(end))));
    }

    private static boolean isNumberedAddress(SemanticType type, RexNode value) {
        return type.family().equals(Addresses.address().family())
                && valueType(value).isInteger();
    }

    private static RexNode asLong(RexNode value) {
        return Expressions.tryCast(value, DataType.BIGINT);
    }

    private static RexNode fitting(RexNode value) {
        return Casts.tryCast(value, CommonType.intended(value.getType()));
    }

    /** A value as types are given it. {@link #trimmed} is the same in Java. */
    static RexNode text(RexNode value) {
        return Forms.engine("trimmed", Expressions.cast(value, DataType.TEXT));
    }

    static String trimmed(String value) {
        return StringUtils.strip(value, SPACE);
    }
}
