package dev.weft.linkage.link;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.linkage.profile.ColumnProfile;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/** How the two ends of a link are made comparable. Whatever measures, checks or runs a link must agree on this. */
public final class JoinCast {
    private JoinCast() {}

    /** The type that a column is tried as before it is compared with the other, if it needs a cast. */
    public static Optional<DataType> of(ColumnProfile column, ColumnProfile other) {
        if (column.type().kind() != DataType.Kind.TEXT) {
            return Optional.empty();
        }
        if (other.type().kind() == DataType.Kind.TEXT) {
            return column.mostly() == null ? Optional.empty() : Optional.of(DataType.TEXT);
        }
        return Optional.of(other.type().isInteger() ? DataType.BIGINT : other.type());
    }

    /** A column's value, ready to be compared with the other's. Text that fits no value of the other is NULL. */
    static RexNode apply(RexNode value, ColumnProfile column, ColumnProfile other) {
        return of(column, other).map(type -> Expressions.tryCast(value, type)).orElse(value);
    }

    /** Whether both columns hold text that can be misspelt, and not numbers or dates. */
    public static boolean isSpelt(ColumnProfile column, ColumnProfile other) {
        return column.valueType().kind() == DataType.Kind.TEXT
                && other.valueType().kind() == DataType.Kind.TEXT;
    }

    /** Fails if no cast makes the two comparable. */
    static void check(ColumnProfile column, ColumnProfile other) {
        DataType one = column.type();
        DataType two = other.type();
        if (one.kind() != two.kind()
                && one.kind() != DataType.Kind.TEXT
                && two.kind() != DataType.Kind.TEXT
                && !(one.isNumber() && two.isNumber())
                && !(one.isTemporal() && two.isTemporal())) {
            throw invalidArgument(column.name() + " is of type " + one + " and " + other.name() + " of type " + two
                    + ", which never match.");
        }
    }
}
