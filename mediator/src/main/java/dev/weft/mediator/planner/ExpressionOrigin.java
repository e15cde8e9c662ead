package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** An expression over a node's fields, whose values include those of an expression higher in the plan. */
public record ExpressionOrigin(RelNode node, RexNode term) {
    /**
     * Where a term's values, NULL aside, come from one step below a node. The first origin is the direct one. The
     * others are the terms that an inner join makes equal to it.
     */
    static List<ExpressionOrigin> of(RelNode node, RexNode term) {
        if (node instanceof RemoteScan scan) {
            return List.of(new ExpressionOrigin(scan.pushed(), term));
        } else if (node instanceof Project project) {
            RexNode below = Terms.substitute(term, project.getProjects());
            return Terms.isPlain(below) && !Terms.hasParameters(below)
                    ? List.of(new ExpressionOrigin(project.getInput(), below))
                    : List.of();
        } else if (node instanceof Filter
                || node instanceof Sort
                || node instanceof Unnest
                || node instanceof Lateral) {
            return Terms.isWithin(term, 0, Nodes.width(node.getInput(0)))
                    ? List.of(new ExpressionOrigin(node.getInput(0), term))
                    : List.of();
        } else if (node instanceof Aggregate aggregate) {
            List<RexNode> keys = Nodes.fields(aggregate.getInput(), aggregate.getGroupSet());
            return aggregate.getGroupType() == Aggregate.Group.SIMPLE && Terms.isWithin(term, 0, keys.size())
                    ? List.of(new ExpressionOrigin(aggregate.getInput(), Terms.substitute(term, keys)))
                    : List.of();
        }
        return node instanceof Join join ? throughJoin(join, term) : List.of();
    }

    /** The direct origin that is furthest below a node, or the term itself. */
    static ExpressionOrigin lowest(RelNode node, RexNode term) {
        return of(node, term).stream()
                .findFirst()
                .map(below -> lowest(below.node, below.term))
                .orElseGet(() -> new ExpressionOrigin(node, term));
    }

    private static List<ExpressionOrigin> throughJoin(Join join, RexNode term) {
        int split = Nodes.width(join.getLeft());
        JoinRelType type = join.getJoinType();
        boolean left = Terms.isWithin(term, 0, split);
        if (!left && !Terms.isWithin(term, split, Integer.MAX_VALUE)) {
            return List.of();
        }
        // On the NULLs that an outer join makes up, an expression may have a value that its input never gave.
        if ((left ? type.generatesNullsOnLeft() : type.generatesNullsOnRight()) && !(term instanceof RexInputRef)) {
            return List.of();
        }
        RexNode own = left ? term : Terms.shift(term, -split);
        List<ExpressionOrigin> origins =
                new ArrayList<>(List.of(new ExpressionOrigin(join.getInput(left ? 0 : 1), own)));
        for (Terms.Equality equality : type == JoinRelType.INNER || type == JoinRelType.SEMI
                ? Terms.equalities(join)
                : List.<Terms.Equality>of()) {
            if (isSame(left ? equality.left() : equality.right(), own)) {
                origins.add(
                        left
                                ? new ExpressionOrigin(join.getRight(), equality.right())
                                : new ExpressionOrigin(join.getLeft(), equality.left()));
            }
        }
        return origins;
    }

    private static boolean isSame(RexNode first, RexNode second) {
        return first.toString().equals(second.toString());
    }
}
