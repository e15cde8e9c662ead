package dev.weft.adapters.trino.sql;

import dev.weft.adapters.expression.Literals;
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
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/**
 * Trino plans few lateral joins. An inner one that reads no table needs none: its steps apply to the outer rows.
 *
 * <pre>
 * Lateral(orders, Unnest(Project(tags)))  =&gt;  Unnest(Project(orders, tags))
 * </pre>
 */
final class Laterals {
    private final Lateral lateral;
    private final List<RexNode> outerColumns;

    private Laterals(Lateral lateral) {
        this.lateral = lateral;
        this.outerColumns = Literals.REX.identityProjects(lateral.getInput().getRowType());
    }

    static RelNode restated(RelNode node) {
        return node instanceof Lateral lateral && !lateral.isOuter()
                ? new Laterals(lateral)
                        .applied(SubQuery.of(lateral.query()).orElseThrow().plan())
                        .orElse(node)
                : node;
    }

    /** The outer columns, and after them those of the step. */
    private Optional<RelNode> applied(RelNode step) {
        if (step instanceof Values values && values.getTuples().size() == 1) {
            return Optional.of(adding(lateral.getInput(), values.getTuples().get(0)));
        } else if (step instanceof Project project && !project.containsOver()) {
            return applied(project.getInput()).map(input -> adding(input, project.getProjects()));
        } else if (step instanceof Filter filter) {
            return applied(filter.getInput())
                    .map(input -> filter.copy(filter.getTraitSet(), input, moved(filter.getCondition())));
        } else if (step instanceof Unnest unnest) {
            List<Integer> arrays = unnest.arrays().stream()
                    .map(array -> array + outerColumns.size())
                    .toList();
            return applied(unnest.getInput()).map(input -> new Unnest(input, arrays));
        }
        return Optional.empty();
    }

    private RelNode adding(RelNode input, List<? extends RexNode> terms) {
        return Plans.project(
                input,
                Stream.concat(outerColumns.stream(), terms.stream().map(this::moved))
                        .toList());
    }

    private RexNode moved(RexNode term) {
        return RexUtil.shift(term, outerColumns.size()).accept(new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                return lateral.query().getOperands().get(parameter.getIndex());
            }
        });
    }
}
