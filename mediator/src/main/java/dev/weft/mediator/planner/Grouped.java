package dev.weft.mediator.planner;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.mapping.Mappings;

/**
 * A scalar sub-query that is tied to its outer query by equalities alone, answered for all keys at once.
 *
 * @param rows one row for each key, which is in its first fields
 * @param outerKeys what those fields equal, in terms of the sub-query's parameters
 * @param value the sub-query's value from such a row, or from a row of NULLs where there is none
 */
record Grouped(RelNode rows, List<RexNode> outerKeys, RexNode value) {
    static Optional<Grouped> of(RelNode plan) {
        RelNode below = plan;
        RexNode value = Nodes.fields(plan).get(0);
        for (; Nodes.isTransparent(below); below = below.getInput(0)) {
            value = Terms.substitute(value, Nodes.expressions(below));
        }
        if (below instanceof Aggregate aggregate
                && aggregate.getGroupCount() == 0
                && aggregate.getGroupType() == Aggregate.Group.SIMPLE) {
            return of(aggregate.getInput(), aggregate.getAggCallList(), value);
        }
        // Without an aggregate a key may have one row at most.
        List<AggregateCall> calls = List.of(
                Nodes.call(Aggregates.named("any_value"), List.of(0), plan, 0),
                Nodes.call(SqlStdOperatorTable.COUNT, List.of(), plan, 0));
        List<RexNode> results = Nodes.fields(Nodes.aggregate(plan, 0, calls));
        return of(plan, calls, Function.call("at_most_one", results.get(0).getType(), results));
    }

    private static Optional<Grouped> of(RelNode input, List<AggregateCall> calls, RexNode value) {
        Correlated inner = Correlated.of(input).orElse(null);
        if (inner == null || inner.outputs().stream().anyMatch(Terms::hasParameters)) {
            return Optional.empty();
        }
        List<RexNode> projected = new ArrayList<>();
        List<RexNode> outerKeys = new ArrayList<>();
        for (RexNode condition : inner.conditions()) {
            List<RexNode> sides = condition.isA(SqlKind.EQUALS) && Terms.isPlain(condition)
                    ? ((RexCall) condition).getOperands()
                    : List.of();
            int outer = !sides.isEmpty() && Terms.hasParameters(sides.get(0)) ? 0 : 1;
            if (sides.isEmpty()
                    || !Terms.fields(sides.get(outer)).isEmpty()
                    || Terms.hasParameters(sides.get(1 - outer))) {
                return Optional.empty();
            }
            projected.add(sides.get(1 - outer));
            outerKeys.add(sides.get(outer));
        }
        int keys = outerKeys.size();
        if (keys == 0) {
            return Optional.empty();
        }
        projected.addAll(inner.outputs());
        RelNode prepared = Plans.project(inner.rows(), projected);
        Mappings.TargetMapping shift =
                Mappings.target(field -> field + keys, inner.outputs().size(), projected.size());
        List<AggregateCall> shifted = calls.stream()
                .map(call -> call.transform(shift))
                .map(call -> call.adaptTo(prepared, call.getArgList(), call.filterArg, true, false))
                .toList();
        RelNode rows = Nodes.aggregate(prepared, keys, shifted);
        List<RexNode> results = new ArrayList<>();
        for (RexNode field : Nodes.fields(rows).subList(keys, Nodes.width(rows))) {
            boolean count = calls.get(results.size()).getAggregation().getKind() == SqlKind.COUNT;
            results.add(count ? Expressions.call("coalesce", field, Literals.of(0L, DataType.BIGINT)) : field);
        }
        return Optional.of(new Grouped(rows, outerKeys, Terms.substitute(value, results)));
    }
}
