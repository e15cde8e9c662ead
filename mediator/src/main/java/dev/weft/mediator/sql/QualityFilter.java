package dev.weft.mediator.sql;

import com.google.common.collect.Iterables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Plans;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns the sort key that {@code WITH QUALITY AS} travels as into a filter of the result's rows.
 *
 * <pre>
 * Sort(name, quality; limit 5)                      Sort(name; limit 5)
 *   Project(name, quality(condition))       =>        Filter(kept)
 *                                                       Project(name, condition AS kept)
 * </pre>
 */
final class QualityFilter {
    private QualityFilter() {}

    /** The plan of one {@code SELECT}, which ends in a projection that drops the keys that were not selected. */
    static RelNode apply(RelNode select) {
        if (!(select instanceof Project top
                && top.getInput() instanceof Sort sort
                && sort.getInput() instanceof Project project)) {
            return select;
        }
        int place = Iterables.indexOf(project.getProjects(), QualityFilter::isMarker);
        if (place < 0) {
            return select;
        }
        RexCall marker = (RexCall) project.getProjects().get(place);
        List<RexNode> values = new ArrayList<>(project.getProjects());
        values.set(place, marker.getOperands().get(0));
        Project marked = project.copy(project.getTraitSet(), project.getInput(), values, project.getRowType());
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations().stream()
                .filter(key -> key.getFieldIndex() != place)
                .toList();
        int width = top.getProjects().size();
        RelNode rows;
        if (Function.is(marker, Markers.DISTINCT_QUALITY)) {
            if (keys.stream().anyMatch(key -> key.getFieldIndex() >= width)) {
                throw new WeftException(
                        ErrorCode.INVALID_QUERY, "With SELECT DISTINCT, whatever ORDER BY names must be selected.");
            }
            rows = distinct(marked, width, place);
        } else {
            rows = kept(PlanTidying.firstOfEach(marked), place);
        }
        boolean isPlain = keys.isEmpty() && sort.offset == null && sort.fetch == null;
        return Plans.withInputs(
                top,
                List.of(isPlain ? rows : LogicalSort.create(rows, RelCollations.of(keys), sort.offset, sort.fetch)));
    }

    private static boolean isMarker(RexNode value) {
        return Function.is(value, Markers.QUALITY) || Function.is(value, Markers.DISTINCT_QUALITY);
    }

    private static RelNode kept(RelNode rows, int place) {
        return LogicalFilter.create(rows, RexInputRef.of(place, rows.getRowType()));
    }

    /** A condition on the selected values judges the merged rows. Any other can only judge the rows before that. */
    private static RelNode distinct(Project project, int width, int place) {
        List<RexNode> items = project.getProjects().subList(0, width);
        OnItems restating = new OnItems(items);
        RexNode restated = project.getProjects().get(place).accept(restating);
        RelNode rows = restating.readsOthers ? kept(project, place) : project;
        RelNode merged = LogicalAggregate.create(
                LogicalProject.create(
                        rows,
                        List.of(),
                        Plans.on(rows).fields().subList(0, width),
                        project.getRowType().getFieldNames().subList(0, width),
                        Set.of()),
                List.of(),
                ImmutableBitSet.range(width),
                null,
                List.of());
        return restating.readsOthers ? merged : LogicalFilter.create(merged, restated);
    }

    /** Restates an expression in terms of the selected values. */
    private static final class OnItems extends RexShuttle {
        private final List<RexNode> items;
        private boolean readsOthers;

        OnItems(List<RexNode> items) {
            this.items = items;
        }

        @Override
        public RexNode visitInputRef(RexInputRef field) {
            readsOthers |= !items.contains(field);
            return items.contains(field) ? item(field) : field;
        }

        @Override
        public RexNode visitCall(RexCall call) {
            return items.contains(call) ? item(call) : super.visitCall(call);
        }

        @Override
        public RexNode visitOver(RexOver window) {
            readsOthers |= !items.contains(window);
            return items.contains(window) ? item(window) : window;
        }

        private RexNode item(RexNode value) {
            return new RexInputRef(items.indexOf(value), value.getType());
        }
    }
}
