package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.SubQuery.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;

/**
 * Turns a sub-query that no one store can answer with its outer query into a join, so that its table can be
 * aggregated in its store and be sent keys.
 *
 * <pre>
 * WHERE EXISTS (... b.k = a.k)         a SEMI JOIN b ON b.k = a.k          likewise IN; NOT EXISTS is an ANTI JOIN
 * (SELECT sum(x) FROM b WHERE k = a.k)  a LEFT JOIN (SELECT k, sum(x) FROM b GROUP BY k) USING (k)
 * </pre>
 *
 * <p>{@code NOT IN} is no anti join, since one NULL makes it unknown for every row. It, and every shape that is not
 * listed here, stays a sub-query for the engine.
 */
final class Decorrelation {
    private Decorrelation() {}

    /** The node with one of its sub-queries joined, or itself if none can be. */
    static RelNode apply(RelNode node) {
        if (!(node instanceof Filter || node instanceof Project)
                || Nodes.expressions(node).stream().noneMatch(SubQuery::occursIn)) {
            return node;
        }
        RelNode input = node.getInput(0);
        if (node instanceof Filter filter) {
            List<RexNode> conditions = RelOptUtil.conjunctions(filter.getCondition());
            for (RexNode condition : conditions) {
                List<RexNode> others = conditions.stream()
                        .filter(other -> !other.equals(condition))
                        .toList();
                Optional<RelNode> joined = semiJoin(input, others, condition);
                if (joined.isPresent()) {
                    return joined.get();
                }
            }
        }
        return Nodes.expressions(node).stream()
                .flatMap(Decorrelation::scalars)
                .filter(call -> isWorthJoining(input, call))
                .flatMap(call -> outerJoin(node, call).stream())
                .findFirst()
                .orElse(node);
    }

    private static Stream<RexCall> scalars(RexNode term) {
        if (!(term instanceof RexCall call)) {
            return Stream.of();
        }
        return SubQuery.of(call).filter(query -> query.use() == Use.SCALAR).isPresent()
                ? Stream.of(call)
                : call.getOperands().stream().flatMap(Decorrelation::scalars);
    }

    /** A store that has all the tables concerned does better with the sub-query as it is. */
    private static boolean isWorthJoining(RelNode input, RexCall call) {
        if (Terms.fields(call).isEmpty()
                || !call.getOperands().stream().allMatch(Terms::isPlain)
                || !RexUtil.isDeterministic(call)) {
            return false;
        }
        ExpressionOrigin lowest = ExpressionOrigin.lowest(
                input,
                call.getOperands().size() == 1
                        ? call.getOperands().get(0)
                        : Literals.REX.makeCall(SqlStdOperatorTable.ROW, call.getOperands()));

        RexCall there = call.clone(
                call.getType(),
                call.getOperands().size() == 1 ? List.of(lowest.term()) : ((RexCall) lowest.term()).getOperands());
        return !Nodes.isPushable(Plans.project(lowest.node(), List.of(there)));
    }

    private static Optional<RelNode> semiJoin(RelNode input, List<RexNode> others, RexNode condition) {
        boolean negated = condition.isA(SqlKind.NOT);
        RexNode tested = negated ? ((RexCall) condition).getOperands().get(0) : condition;
        SubQuery query = SubQuery.of(tested).orElse(null);
        if (query == null
                || !(query.use() == Use.EXISTS || (query.use() == Use.IN && !negated))
                || !isWorthJoining(input, (RexCall) tested)) {
            return Optional.empty();
        }
        List<RexNode> arguments = ((RexCall) tested).getOperands();
        return Correlated.of(query.plan())
                .map(inner -> {
                    List<RexNode> on = new ArrayList<>();
                    inner.conditions().forEach(each -> on.add(beside(input, each, arguments)));
                    if (query.use() == Use.IN) {
                        RexNode value = beside(input, inner.outputs().get(0), arguments);
                        on.add(Expressions.call("=", Util.last(arguments), value));
                    }
                    return (Join) Nodes.join(
                            Nodes.filter(input, others),
                            inner.rows(),
                            negated ? JoinRelType.ANTI : JoinRelType.SEMI,
                            on);
                })
                .filter(join -> !Terms.equalities(join).isEmpty() && !SubQuery.occursIn(join.getCondition()))
                .map(RelNode.class::cast);
    }

    private static Optional<RelNode> outerJoin(RelNode node, RexCall call) {
        RelNode input = node.getInput(0);
        return Grouped.of(SubQuery.of(call).orElseThrow().plan()).map(inner -> {
            List<RexNode> on = new ArrayList<>();
            for (RexNode outer : inner.outerKeys()) {
                RexNode key = RexInputRef.of(on.size(), inner.rows().getRowType());
                on.add(Expressions.call("=", beside(input, outer, call.getOperands()), beside(input, key, List.of())));
            }
            RelNode joined = Nodes.join(input, inner.rows(), JoinRelType.LEFT, on);
            RexNode value = Terms.substitute(beside(input, inner.value(), call.getOperands()), Nodes.fields(joined));
            List<RexNode> replaced = new RexShuttle() {
                @Override
                public RexNode visitCall(RexCall other) {
                    return other.equals(call) ? value : super.visitCall(other);
                }
            }.apply(Nodes.expressions(node));
            return node instanceof Filter
                    ? Nodes.projectLike(node, Nodes.filter(joined, replaced), Nodes.fields(input))
                    : Nodes.projectLike(node, joined, replaced);
        });
    }

    /** A sub-query's term as it reads in a join that has the outer rows on its left. */
    private static RexNode beside(RelNode outer, RexNode term, List<RexNode> arguments) {
        return Terms.substitute(
                term,
                field -> new RexInputRef(field.getIndex() + Nodes.width(outer), field.getType()),
                parameter -> arguments.get(parameter.getIndex()));
    }
}
