package dev.weft.mediator.discovery;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a question is about: a profiled column, or with none its whole table. */
public record TableOrColumn(TableName table, Optional<String> column) {
    private static final int NAMED_CHOICES = 5;

    boolean isOn(Link link) {
        return column.map(name -> link.touches(new ColumnName(table, name))).orElseGet(() -> link.touches(table));
    }

    /** The profiled table or column that the user typed. */
    public static TableOrColumn of(Catalog catalog, String typed, GraphStore graph) {
        TableName table;
        try {
            table = catalog.resolveTable(typed);
        } catch (WeftException notATable) {
            ColumnName column = columnInstead(catalog, typed, graph, notATable);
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

    /** The profiled column that the user typed. */
    static ColumnName columnOf(Catalog catalog, String typed, GraphStore graph) {
        ColumnName column = shortened(typed, graph).orElseGet(() -> catalog.resolveColumn(typed));
        checkProfiled(column, graph);
        return column;
    }

    /** The one profiled column that fits a name without its source, or without its source and table. */
    private static Optional<ColumnName> shortened(String typed, GraphStore graph) {
        List<Name> parts = Name.split(typed);
        if (parts.size() > 2) {
            return Optional.empty();
        }
        List<ColumnName> fitting = graph.tables().stream()
                .filter(table -> parts.size() == 1 || parts.get(0).matches(table.table()))
                .flatMap(table -> graph.profiled(table).columns().stream()
                        .filter(column -> parts.get(parts.size() - 1).matches(column.name()))
                        .map(column -> new ColumnName(table, column.name())))
                .toList();
        if (fitting.size() > 1) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "Several columns are named " + typed + ". Write one in full: "
                            + fitting.stream()
                                    .limit(NAMED_CHOICES)
                                    .map(ColumnName::toString)
                                    .collect(Collectors.joining(", "))
                            + (fitting.size() > NAMED_CHOICES ? " or another." : "."));
        }
        return fitting.stream().findFirst();
    }

    /** A single word is never taken for a column here: it is as likely a table that lacks its source. */
    private static ColumnName columnInstead(Catalog catalog, String typed, GraphStore graph, WeftException notATable) {
        if (!notATable.code().isCallersMistake()) {
            throw notATable;
        }
        if (Name.split(typed).size() == 2) {
            return shortened(typed, graph).orElseThrow(() -> notATable);
        }
        try {
            return catalog.resolveColumn(typed);
        } catch (WeftException notAColumn) {
            boolean namesColumn = typed.indexOf('.') != typed.lastIndexOf('.');
            throw namesColumn ? notAColumn : notATable;
        }
    }

    static void checkProfiled(ColumnName column, GraphStore graph) {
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
