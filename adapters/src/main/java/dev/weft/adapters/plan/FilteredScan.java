package dev.weft.adapters.plan;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/**
 * A plan that only chooses rows and columns of one table, in the flat form that a store without SQL can use.
 *
 * @param outputs the table's columns that the plan gives, in its order; one may repeat
 * @param conditions what every row must meet, over the columns of the whole table
 */
public record FilteredScan(RelNode scan, List<RexInputRef> outputs, List<RexNode> conditions) {
    /** The plan in this form, or empty if it does anything else. */
    public static Optional<FilteredScan> of(RelNode plan) {
        if (plan instanceof Filter filter) {
            return of(filter.getInput()).map(input -> input.where(filter.getCondition()));
        }
        if (plan instanceof Project project && project.isMapping()) {
            return of(project.getInput()).map(input -> input.select(project.getProjects()));
        }
        return SourceTable.of(plan)
                .map(table -> new FilteredScan(
                        plan,
                        plan.getRowType().getFieldList().stream()
                                .map(field -> new RexInputRef(field.getIndex(), field.getType()))
                                .toList(),
                        List.of()));
    }

    public TableSchema table() {
        return SourceTable.of(scan).orElseThrow().schema();
    }

    /** The plan again, with only these of its conditions. */
    public RelNode planWith(List<RexNode> kept) {
        RelNode rows =
                kept.isEmpty() ? scan : LogicalFilter.create(scan, RexUtil.composeConjunction(Literals.REX, kept));
        return Plans.project(rows, outputs);
    }

    public List<Column> columns() {
        return outputs.stream()
                .map(output -> table().columns().get(output.getIndex()))
                .toList();
    }

    private FilteredScan where(RexNode condition) {
        List<RexNode> all = new ArrayList<>(conditions);
        all.addAll(RelOptUtil.conjunctions(condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef input) {
                return outputs.get(input.getIndex());
            }
        })));
        return new FilteredScan(scan, outputs, all);
    }

    private FilteredScan select(List<RexNode> inputs) {
        return new FilteredScan(
                scan,
                inputs.stream()
                        .map(input -> outputs.get(((RexInputRef) input).getIndex()))
                        .toList(),
                conditions);
    }
}
