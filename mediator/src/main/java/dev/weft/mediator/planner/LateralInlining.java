package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexNode;

/**
 * Turns a lateral join to a sub-query that reads no table, as in {@code FROM t, unnest(t.tags)}, into operators on
 * the left side's own rows. That needs no join, and keeps each row's elements together and in order.
 *
 * <pre>
 * Lateral(t, Unnest(t.tags))   =&gt;   Unnest(tags), over Project(t.*, t.tags)
 * </pre>
 *
 * <p>It would be wrong for an outer join, whose rows stay when their array is empty.
 */
final class LateralInlining {
    private LateralInlining() {}

    static RelNode apply(RelNode node) {
        if (!(node instanceof Lateral lateral) || lateral.isOuter()) {
            return node;
        }
        return inline(lateral, SubQuery.of(lateral.query()).orElseThrow().plan())
                .map(rows -> Nodes.projectLike(lateral, rows, Nodes.fields(rows)))
                .orElse(node);
    }

    /** The left side's fields, followed by those of this part of the sub-query. */
    private static Optional<RelNode> inline(Lateral lateral, RelNode part) {
        RelNode left = lateral.getInput();
        int width = Nodes.width(left);
        if (part instanceof Values values && values.getTuples().size() == 1) {
            return Optional.of(beside(left, left, values.getTuples().get(0)));
        }
        if (part instanceof Unnest unnest) {
            return inline(lateral, unnest.getInput())
                    .map(input -> new Unnest(
                            input,
                            unnest.arrays().stream().map(array -> array + width).toList()));
        }
        if (!(part instanceof Filter || (part instanceof Project project && !project.containsOver()))) {
            return Optional.empty();
        }
        List<RexNode> terms = Nodes.expressions(part).stream()
                .map(term -> Terms.substitute(
                        term,
                        field -> Terms.shift(field, width),
                        parameter -> lateral.query().getOperands().get(parameter.getIndex())))
                .toList();
        return inline(lateral, part.getInput(0))
                .map(input -> part instanceof Filter ? Nodes.filter(input, terms) : beside(left, input, terms));
    }

    private static RelNode beside(RelNode left, RelNode input, List<? extends RexNode> terms) {
        return Plans.project(
                input,
                Stream.concat(Nodes.fields(left).stream(), terms.stream()).toList());
    }
}
