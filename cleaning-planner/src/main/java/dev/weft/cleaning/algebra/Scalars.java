package dev.weft.cleaning.algebra;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Constants, and expressions on the values of one row. */
public final class Scalars {
    public static final RexNode TRUE = Literals.of(true, DataType.BOOLEAN);
    public static final RexNode FALSE = Literals.of(false, DataType.BOOLEAN);
    public static final RexNode NO_TEXT = Literals.of(null, DataType.TEXT);

    private Scalars() {}

    public static RexNode asText(RexNode value) {
        return Expressions.cast(value, DataType.TEXT);
    }

    public static RexNode real(RexNode value) {
        return Expressions.cast(value, DataType.DOUBLE);
    }

    public static RexNode real(double value) {
        return Literals.of(value, DataType.DOUBLE);
    }

    /** The value under a type that holds the same values, down to whether it may be NULL. Nothing is converted. */
    public static RexNode typed(RexNode value, RelDataType type) {
        return value.getType().equals(type) ? value : Literals.REX.makeAbstractCast(type, value, false);
    }

    /** A value that is the same for cells that SQL takes as equal, and that can be sorted. */
    public static RexNode sortableIdentity(RexNode value) {
        RexNode same = Keys.identity(value);
        DataType.Kind kind = Types.of(value.getType()).kind();
        return kind == DataType.Kind.JSON || kind == DataType.Kind.TEXT ? asText(same) : same;
    }

    /** Never NULL. */
    public static RexNode differ(RexNode one, RexNode other) {
        return call("not", call("is not distinct from", one, other));
    }

    /** 1 where a condition is true, and else 0. */
    public static RexNode oneIf(RexNode condition) {
        return call("case", condition, Literals.integer(1), Literals.integer(0));
    }

    /** Whether a value is one of some constants, of which there may be none. */
    public static RexNode isAmong(RexNode value, List<RexNode> constants) {
        return constants.isEmpty()
                ? FALSE
                : call(
                        Comparisons.IN,
                        Stream.concat(Stream.of(value), constants.stream()).toList());
    }

    /** To six places. More would claim more than an estimate knows. */
    public static RexNode rounded(RexNode estimate) {
        return call("/", call("round", call("*", estimate, real(1e6))), real(1e6));
    }

    /** A count that a plan gave, or a sum of counts, which is NULL over no rows. */
    public static long whole(@Nullable Object value) {
        return value instanceof Number number ? number.longValue() : 0;
    }
}
