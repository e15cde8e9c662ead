package dev.weft.mediator.planner;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;

/** A sum, count, minimum or maximum to be started in a store. {@code count(*)} has no argument. */
record Partial(SqlAggFunction function, List<RexNode> arguments) {
    /** The same results of other terms. */
    static List<Partial> map(List<Partial> partials, UnaryOperator<RexNode> change) {
        return partials.stream()
                .map(partial -> new Partial(
                        partial.function, partial.arguments.stream().map(change).toList()))
                .toList();
    }
}
