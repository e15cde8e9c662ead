package dev.weft.adapters.mysql;

import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Follows a plan's fields back to the stored columns that they come from. */
record ColumnOrigins(Function<TableSchema, StoredTable> storage) {
    Optional<StoredTable> table(RelNode node) {
        return SourceTable.of(node).map(table -> storage.apply(table.schema()));
    }

    /** The column that a field is, if the SQL for the node still names it, and no nested query lies between. */
    Optional<StoredColumn> column(RelNode node, int field) {
        if (node instanceof Project project) {
            return project.isMapping()
                    ? column(
                            project.getInput(),
                            ((RexInputRef) project.getProjects().get(field)).getIndex())
                    : Optional.empty();
        }
        if (node instanceof Join join) {
            return onItsSide(join, field, this::column);
        }
        return node instanceof Filter filter
                ? column(filter.getInput(), field)
                : table(node).map(table -> table.columns().get(field));
    }

    /** Whether a field's values may be longer than the server sorts and groups by. */
    boolean isLong(RelNode node, int field) {
        Kind kind =
                Types.of(node.getRowType().getFieldList().get(field).getType()).kind();
        if (kind != Kind.TEXT && kind != Kind.JSON && kind != Kind.BYTES) {
            return false;
        }
        if (node instanceof Project project) {
            return isLong(project.getInput(), project.getProjects().get(field));
        }
        if (node instanceof Join join) {
            return onItsSide(join, field, this::isLong);
        }
        if (node instanceof Filter || node instanceof Sort) {
            return isLong(node.getInput(0), field);
        }
        // An aggregate is sent nothing long.
        return table(node).map(table -> table.columns().get(field).isLong()).orElse(false);
    }

    /** No function that the server is sent makes a value longer than its operands. */
    private boolean isLong(RelNode input, RexNode term) {
        if (term instanceof RexInputRef field) {
            return isLong(input, field.getIndex());
        }
        return term instanceof RexCall call
                ? call.getOperands().stream().anyMatch(operand -> isLong(input, operand))
                : term.toString().length() > StoredColumn.LONGEST_SORTED;
    }

    private static <T> T onItsSide(Join join, int field, BiFunction<RelNode, Integer, T> question) {
        int left = join.getLeft().getRowType().getFieldCount();
        return field < left ? question.apply(join.getLeft(), field) : question.apply(join.getRight(), field - left);
    }
}
