package dev.weft.cleaning.match;

import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** What a pass blocks or sorts by: an expression on the left row and one of the same type on the right row. */
public record Key(RexNode left, RexNode right) {
    /** Brings both to one type. That is text where they have no other in common, or where a column has misfits. */
    public static Key between(RexNode left, RexNode right) {
        RexNode first = plain(left);
        RexNode second = plain(right);
        DataType type = CommonType.of(List.of(first.getType(), second.getType()))
                .map(Types::of)
                .orElse(DataType.TEXT);
        return new Key(as(first, type), as(second, type));
    }

    /** The value, or its text if it is of a column with misfits, on which comparing would fail. */
    public static RexNode plain(RexNode value) {
        return Types.asMostly(value.getType()).isPresent() ? asText(value) : value;
    }

    private static RexNode as(RexNode value, DataType type) {
        return Types.of(value.getType()).equals(type) ? value : Expressions.cast(value, type);
    }

    /** Whether no condition can tell equal values apart, as it can 0 and -0. */
    boolean isExact() {
        return switch (Types.of(left.getType()).kind()) {
            case REAL, DOUBLE, INTERVAL, JSON, ARRAY, BYTES -> false;
            default -> true;
        };
    }

    RexNode of(int side) {
        return side == 0 ? left : right;
    }
}
