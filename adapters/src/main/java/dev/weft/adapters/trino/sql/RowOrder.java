package dev.weft.adapters.trino.sql;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Trino ignores the order of a sub-query's rows. So a sort is said again wherever its order counts: at the top of the
 * plan, at a limit, and in an aggregate that lists values.
 */
final class RowOrder {
    private static final Set<String> LISTING = Set.of("array_agg", "string_agg");

    private RowOrder() {}

    /** Rows, with any columns that they are sorted by after their own. */
    private record Sorted(RelNode rows, RelCollation order) {}

    static RelNode outermost(RelNode plan) {
        return plan instanceof Sort
                ? plan
                : sorted(plan).map(sorted -> cut(sorted, null, null, plan)).orElse(plan);
    }

    static RelNode restated(RelNode node) {
        if (node instanceof Sort limit && limit.getCollation().getKeys().isEmpty()) {
            return sorted(limit.getInput())
                    .map(sorted -> cut(sorted, limit.offset, limit.fetch, limit))
                    .orElse(node);
        }
        if (node instanceof Aggregate aggregate
                && aggregate.getAggCallList().stream().anyMatch(RowOrder::followsInput)) {
            return sorted(aggregate.getInput())
                    .map(sorted -> listing(aggregate, sorted))
                    .orElse(node);
        }
        if (node instanceof Project project
                && project.containsOver()
                && Shapes.windows(project).stream()
                        .anyMatch(over -> over.getWindow().orderKeys.isEmpty())
                && sorted(project.getInput()).isPresent()) {
            throw TrinoSql.lacks("window that follows the order of a sub-query");
        }
        return node;
    }

    private static boolean followsInput(AggregateCall call) {
        return LISTING.contains(call.getAggregation().getName())
                && call.getCollation().getKeys().isEmpty()
                && !call.isDistinct();
    }

    private static RelNode listing(Aggregate aggregate, Sorted input) {
        List<AggregateCall> calls = aggregate.getAggCallList().stream()
                .map(call -> followsInput(call) ? call.withCollation(input.order()) : call)
                .toList();
        return aggregate.copy(
                aggregate.getTraitSet(), input.rows(), aggregate.getGroupSet(), aggregate.getGroupSets(), calls);
    }

    private static RelNode cut(Sorted sorted, @Nullable RexNode offset, @Nullable RexNode fetch, RelNode original) {
        return Plans.project(
                LogicalSort.create(sorted.rows(), sorted.order(), offset, fetch),
                Literals.REX.identityProjects(original.getRowType()));
    }

    private static Optional<Sorted> sorted(RelNode node) {
        if (node instanceof Sort sort) {
            return sort.getCollation().getKeys().isEmpty()
                    ? sorted(sort.getInput())
                            .map(input -> new Sorted(
                                    LogicalSort.create(input.rows(), input.order(), sort.offset, sort.fetch),
                                    input.order()))
                    : Optional.of(new Sorted(
                            sort.fetch == null && sort.offset == null ? sort.getInput() : sort, sort.getCollation()));
        } else if (node instanceof Filter filter) {
            return sorted(filter.getInput())
                    .map(input -> new Sorted(
                            filter.copy(filter.getTraitSet(), input.rows(), filter.getCondition()), input.order()));
        } else if (node instanceof Project project && !project.containsOver()) {
            return sorted(project.getInput()).map(input -> withKeys(project, input));
        } else if ((node instanceof Unnest || node instanceof Lateral)
                && sorted(node.getInput(0)).isPresent()) {
            throw TrinoSql.lacks("unnest that keeps the order of sorted rows");
        }
        return Optional.empty();
    }

    private static Sorted withKeys(Project project, Sorted input) {
        List<RexNode> columns = new ArrayList<>(project.getProjects());
        List<RelFieldCollation> keys = new ArrayList<>();
        for (RelFieldCollation key : input.order().getFieldCollations()) {
            keys.add(key.withFieldIndex(columns.size()));
            columns.add(RexInputRef.of(key.getFieldIndex(), input.rows().getRowType()));
        }
        return new Sorted(Plans.project(input.rows(), columns), RelCollations.of(keys));
    }
}
