package dev.weft.cleaning.map;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilder.AggCall;

/** What a column holds where the rows of one identity give it different values. NULL is no value. */
public enum Keep {
    /** The user has not said, so reading the cell fails. */
    AGREED,
    MIN,
    MAX,
    /** The least of the most frequent. */
    MOST_FREQUENT,
    /** An array of the different values, in order. */
    ALL;

    /** Fails for a type that cannot be kept in this way. */
    public void check(RexNode value) {
        if (Types.of(compared(value).getType()).kind() == DataType.Kind.ARRAY && this == ALL) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "KEEP ALL cannot collect arrays. Use unnest in FROM.");
        }
    }

    RexNode compared(RexNode value) {
        return this == AGREED ? Keys.identity(value) : Keys.order(value);
    }

    List<AggCall> calls(RelBuilder b, RexNode compared) {
        return switch (this) {
            case AGREED -> List.of(b.min(compared), b.max(compared));
            case MIN -> List.of(b.min(compared));
            case MAX -> List.of(b.max(compared));
            case MOST_FREQUENT -> List.of(b.aggregateCall(Aggregates.named("mode"), compared));
            case ALL ->
                List.of(b.aggregateCall(Aggregates.named("array_agg"), compared)
                        .distinct()
                        .filter(b.isNotNull(compared))
                        .sort(compared));
        };
    }

    /** The cell of an identity that has one row. */
    RexNode alone(RexNode compared) {
        return this == ALL ? Value.where(call("is not null", compared), call("array", compared)) : compared;
    }

    /** The cell, from the results of the {@link #calls}. */
    RexNode cell(RelBuilder b, List<RexNode> results, Target target, String column, RexNode identity) {
        RexNode first = results.get(0);
        if (this != AGREED) {
            return first;
        }
        RexNode message = call(
                "concat",
                text("In " + target.title() + ", the rows of "),
                shown(identity),
                text(" disagree on " + column + ": "),
                shown(first),
                text(" and "),
                shown(results.get(1)),
                text(". " + target.map() + "." + Conflicts.PART + " lists them all. Mend the rows, add the column to "
                        + "IDENTIFIED BY, or follow it with KEEP MIN, MAX, MOST_FREQUENT or ALL"));
        return Function.call("fail_if", first.getType(), List.of(first, b.notEquals(first, results.get(1)), message));
    }

    /** The engine's errors are one line. */
    private static RexNode shown(RexNode value) {
        RexNode start = call("left", asText(value), integer(80));
        return call("concat", text("'"), call("translate", start, text("\r\n"), text("  ")), text("'"));
    }
}
