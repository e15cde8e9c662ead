package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;

/**
 * Spares a costly cleaning operator the rows that a selective join would drop, by stating the join as a condition too.
 * The operator tests that as early as it can, as it does any other.
 *
 * <pre>
 * Join(c.id = o.customer, Repair(c), o)   =&gt;   Join(c.id = o.customer, Filter(c.id IN (SELECT customer FROM o), Repair(c)), o)
 * </pre>
 *
 * It would be wrong on the side that an outer join keeps whole, or if the other side could give other rows the second
 * time, as under a limit. It is done only if the work saved is more than that of reading the other side again.
 */
final class CostlyAfterJoin {
    private static final double SELECTIVE = 0.2;

    private final Estimates estimates;
    private final Planning planning;

    CostlyAfterJoin(Estimates estimates, Planning planning) {
        this.estimates = estimates;
        this.planning = planning;
    }

    RelNode apply(RelNode node) {
        if (!(node instanceof Join join) || Terms.equalities(join).isEmpty()) {
            return node;
        }
        Terms.Equality keys = Terms.equalities(join).get(0);
        JoinRelType type = join.getJoinType();
        boolean inner = type == JoinRelType.INNER || type == JoinRelType.SEMI;
        return Plans.withInputs(
                join,
                List.of(
                        inner || type == JoinRelType.RIGHT
                                ? narrowed(join.getLeft(), keys.left(), join.getRight(), keys.right())
                                : join.getLeft(),
                        inner || type == JoinRelType.LEFT
                                ? narrowed(join.getRight(), keys.right(), join.getLeft(), keys.left())
                                : join.getRight()));
    }

    private RelNode narrowed(RelNode side, RexNode key, RelNode other, RexNode otherKey) {
        if (!(beneath(side) instanceof CleaningOperator operator)
                || !operator.isCostly()
                || !areAlike(key, otherKey)
                || !isSteady(other)) {
            return side;
        }
        double kept = estimates.distinct(other, List.of(otherKey)) / estimates.distinct(side, List.of(key));
        if (kept > SELECTIVE || operator.cost(estimates::rows) * (1 - kept) < estimates.rows(other)) {
            return side;
        }
        planning.explain(String.format(
                Locale.ROOT,
                "a join that keeps about %.0f%% of the rows is also tested as a condition, to spare costly cleaning the others",
                Math.ceil(100 * kept)));
        return Nodes.filter(
                side, List.of(SubQuery.call(SubQuery.Use.IN, Plans.project(other, List.of(otherKey)), List.of(key))));
    }

    /** Whether {@code IN} compares them as the join does. */
    private static boolean areAlike(RexNode one, RexNode other) {
        return Types.same(one.getType(), other.getType())
                || (Types.of(one.getType()).isInteger()
                        && Types.of(other.getType()).isInteger());
    }

    private static RelNode beneath(RelNode node) {
        return node instanceof Filter || Nodes.isTransparent(node) ? beneath(node.getInput(0)) : node;
    }

    private static boolean isSteady(RelNode plan) {
        return !Nodes.hasParameters(plan)
                && Nodes.all(plan).stream()
                        .allMatch(node -> !(node instanceof Sort)
                                && !(node instanceof CleaningOperator operator && operator.isCostly())
                                && Nodes.expressions(node).stream().allMatch(Terms::isPlain));
    }
}
