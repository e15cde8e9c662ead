package dev.weft.mediator.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * A sub-query's plan, taken apart where it uses the outer query.
 *
 * @param rows the part that uses nothing of the outer query
 * @param conditions what else those rows must meet
 * @param outputs the sub-query's fields, over those rows
 */
record Correlated(RelNode rows, List<RexNode> conditions, List<RexNode> outputs) {
    /** Empty if the outer query is used below anything but filters and projections. */
    static Optional<Correlated> of(RelNode plan) {
        if (!Nodes.hasParameters(plan)) {
            return Optional.of(new Correlated(plan, List.of(), Nodes.fields(plan)));
        }
        if (plan instanceof Filter filter) {
            return of(filter.getInput()).map(input -> input.where(filter.getCondition()));
        }
        return Nodes.isTransparent(plan)
                ? of(plan.getInput(0))
                        .map(input -> new Correlated(input.rows, input.conditions, input.read(Nodes.expressions(plan))))
                : Optional.empty();
    }

    /** Terms over the sub-query's fields, said over {@link #rows}. */
    List<RexNode> read(List<RexNode> terms) {
        return terms.stream().map(term -> Terms.substitute(term, outputs)).toList();
    }

    private Correlated where(RexNode condition) {
        List<RexNode> own = new ArrayList<>();
        List<RexNode> outer = new ArrayList<>(conditions);
        for (RexNode each : read(RelOptUtil.conjunctions(condition))) {
            (Terms.hasParameters(each) ? outer : own).add(each);
        }
        return new Correlated(Nodes.filter(rows, own), outer, outputs);
    }
}
