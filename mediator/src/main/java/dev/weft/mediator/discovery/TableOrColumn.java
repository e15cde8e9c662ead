package dev.weft.mediator.discovery;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.Catalog;
import java.util.Optional;

/** What a question is about: a profiled column, or with none its whole table. */
public record TableOrColumn(TableName table, Optional<String> column) {
    boolean isOn(Link link) {
        return column.map(name -> link.touches(new ColumnName(table, name))).orElseGet(() -> link.touches(table));
    }

    /** The profiled table or column that the user typed. */
    static TableOrColumn of(Catalog catalog, String typed, GraphStore graph) {
        TableName table;
        try {
            table = catalog.resolveTable(typed);
        } catch (WeftException notATable) {
            ColumnName column = columnInstead(catalog, typed, notATable);
            checkProfiled(column, graph);
            return new TableOrColumn(column.table(), Optional.of(column.column()));
        }
        if (graph.profile(table).isEmpty()) {
            throw notProfiled(table.toString(), table);
        }
        return new TableOrColumn(table, Optional.empty());
    }

    /** The profiled table that the user typed. */
    public static TableName tableOf(Catalog catalog, String typed, GraphStore graph) {
        TableName table = catalog.resolveTable(typed);
        if (graph.profile(table).isEmpty()) {
            throw notProfiled(table.toString(), table);
        }
        return table;
    }

    private static ColumnName columnInstead(Catalog catalog, String typed, WeftException notATable) {
        if (!notATable.code().isCallersMistake()) {
            throw notATable;
        }
        try {
            return catalog.resolveColumn(typed);
        } catch (WeftException notAColumn) {
            boolean namesColumn = typed.indexOf('.') != typed.lastIndexOf('.');
            throw namesColumn ? notAColumn : notATable;
        }
    }

    public static void checkProfiled(ColumnName column, GraphStore graph) {
        if (graph.profile(column.table())
                .flatMap(stored -> stored.profile().column(column.column()))
                .isEmpty()) {
            throw notProfiled(column.toString(), column.table());
        }
    }

    private static WeftException notProfiled(String name, TableName table) {
        return new WeftException(
                ErrorCode.NOT_PROFILED, name + " has not been profiled. Run `weft profile " + table.source() + "`.");
    }
}
