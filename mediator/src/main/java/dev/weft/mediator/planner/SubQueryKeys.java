package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * Computes a join key that is a sub-query below the join. In the condition, the engine would run it on every pair.
 *
 * <pre>
 * Join(b.k = (SELECT ... a.x))   =&gt;   Join(b.k = a.key), over Project(a.*, key = (SELECT ... a.x))
 * </pre>
 *
 * <p>It would be wrong for a sub-query that is random, since that must be drawn anew for each pair.
 */
final class SubQueryKeys {
    private SubQueryKeys() {}

    static RelNode apply(RelNode node) {
        if (!(node instanceof Join join) || !SubQuery.occursIn(join.getCondition())) {
            return node;
        }
        int split = Nodes.width(join.getLeft());
        List<RexNode> left = new ArrayList<>(Nodes.fields(join.getLeft()));
        List<RexNode> right = new ArrayList<>(Nodes.fields(join.getRight()));
        List<RexNode> others = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
            List<RexNode> sides = sides(condition, split);
            if (sides.isEmpty()) {
                others.add(condition);
            } else {
                left.add(sides.get(0));
                right.add(Terms.shift(sides.get(1), -split));
            }
        }
        int keys = left.size() - split;
        if (keys == 0) {
            return node;
        }
        RelNode one = Plans.project(join.getLeft(), left);
        RelNode other = Plans.project(join.getRight(), right);
        UnaryOperator<RexNode> renumber = term -> Terms.substitute(
                term, field -> field.getIndex() < split ? field : Terms.shift(field, keys), parameter -> parameter);
        others.replaceAll(renumber);
        for (int key = keys; key > 0; key--) {
            others.add(Expressions.call(
                    "=",
                    Nodes.fields(one).get(left.size() - key),
                    Terms.shift(Nodes.fields(other).get(right.size() - key), left.size())));
        }
        return Nodes.projectLike(
                join,
                Nodes.join(one, other, join.getJoinType(), others),
                Nodes.fields(join).stream().map(renumber).toList());
    }

    /** The left input's side and the right's, if this is an equality of the two with a sub-query in it. */
    private static List<RexNode> sides(RexNode condition, int split) {
        if (!condition.isA(SqlKind.EQUALS) || !SubQuery.occursIn(condition) || !RexUtil.isDeterministic(condition)) {
            return List.of();
        }
        List<RexNode> operands = ((RexCall) condition).getOperands();
        return Stream.of(operands, List.of(operands.get(1), operands.get(0)))
                .filter(sides -> Terms.isWithin(sides.get(0), 0, split)
                        && Terms.isWithin(sides.get(1), split, Integer.MAX_VALUE))
                .findFirst()
                .orElse(List.of());
    }
}
