package dev.weft.mediator.quality;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.mediator.planner.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Finds the row of a misfit after it has stopped a query, so that queries need not carry row keys. */
final class MisfitSearch {
    private final PlanRunner runner;
    private final BiFunction<TableSchema, RelNode, RowKey> keys;

    MisfitSearch(PlanRunner runner, BiFunction<TableSchema, RelNode, RowKey> keys) {
        this.runner = runner;
        this.keys = keys;
    }

    /** The column that the failure names is tried first. After COALESCE or UNION the cell may be in another. */
    WeftException locate(MisfitException misfit, RelNode plan) {
        List<ColumnName> columns = Nodes.leaves(plan).stream()
                .flatMap(leaf -> SourceTable.of(leaf).map(SourceTable::schema).stream())
                .flatMap(table -> table.columns().stream()
                        .filter(column -> column.mostly() != null)
                        .map(column -> new ColumnName(table.name(), column.name())))
                .distinct()
                .sorted(Comparator.comparing(column -> !column.toString().equals(misfit.column())))
                .toList();
        for (ColumnName column : columns) {
            RelNode cleaned = runner.scan(column.table());
            // A raw query also meets the misfits that were corrected.
            for (RelNode read : List.of(cleaned, Keyed.stored(cleaned))) {
                if (runner.count(holding(read, column, misfit.value())
                                .limit(0, 1)
                                .build())
                        > 0) {
                    return misfit.inColumn(column.toString()).inRow(firstRow(read, column, misfit.value()));
                }
            }
        }
        return misfit;
    }

    private RelBuilder holding(RelNode read, ColumnName column, String value) {
        RelBuilder rows = runner.builder().push(read);
        return rows.filter(Expressions.call(
                "=", Expressions.cast(rows.field(column.column()), DataType.TEXT), Literals.text(value)));
    }

    private String firstRow(RelNode read, ColumnName column, String value) {
        RelNode stored = Keyed.stored(read);
        RowKey key = keys.apply(Keyed.table(stored).orElseThrow(), stored);
        RelBuilder rows = holding(Keyed.withParts(read, key), column, value);
        List<RexNode> parts = rows.fields()
                .subList(read.getRowType().getFieldCount(), rows.fields().size());
        rows.aggregate(rows.groupKey(), rows.min(RowKey.written(parts)));
        return runner.run(rows.build()).toList().get(0).get(0) + (key.isFingerprint() ? "#1" : "");
    }
}
