package dev.weft.cleaning.layer;

import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Some fields of the plan that {@link Cells} builds, without the layers that they do not depend on. The planner cannot
 * leave those out itself, as it does not know that their joins multiply no rows.
 */
record Excerpt(RelNode stored) {
    /** The same rows and fields, of which only the used ones are right. */
    RelNode of(RelNode node, ImmutableBitSet used) {
        if (node.equals(stored)) {
            return node;
        }
        RelNode input = node.getInput(0);
        if (node instanceof Filter filter) {
            return Plans.withInputs(node, List.of(of(input, used.union(Conditions.fields(filter.getCondition())))));
        }
        ImmutableBitSet left = ImmutableBitSet.range(input.getRowType().getFieldCount());
        if (node instanceof Join join && !left.contains(used)) {
            ImmutableBitSet needed =
                    used.union(Conditions.fields(join.getCondition())).intersect(left);
            return Plans.withInputs(node, List.of(of(input, needed), join.getRight()));
        }
        List<RexNode> all = node instanceof Project project
                ? project.getProjects()
                : Plans.on(node).fields();
        List<RexNode> kept = IntStream.range(0, all.size())
                .mapToObj(at -> used.get(at) || (left.get(at) && all.get(at) instanceof RexInputRef)
                        ? all.get(at)
                        : nothing(all.get(at).getType()))
                .toList();
        ImmutableBitSet needed =
                RelOptUtil.InputFinder.bits(used.asList().stream().map(all::get).toList(), null);
        return Plans.project(of(input, needed), kept);
    }

    private static RexNode nothing(RelDataType type) {
        return typed(Literals.REX.makeNullLiteral(type), type);
    }
}
