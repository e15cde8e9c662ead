package dev.weft.adapters.sqlite;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.FilteredScan;
import java.util.List;
import java.util.Optional;

/**
 * A plan as SQLite's SQL.
 *
 * @param tested the columns that its filter compares
 * @param exact false if it may give more rows than the plan does
 */
record Select(String sql, List<StoredColumn> outputs, List<StoredColumn> tested, boolean exact) {
    /** Empty if SQLite can do nothing of the plan's filter. */
    static Optional<Select> of(FilteredScan scan, TableShape shape) {
        TableName table = scan.table().name();
        List<StoredColumn> outputs = scan.columns().stream()
                .map(column -> shape.stored(table, column))
                .toList();
        String names = scan.columns().stream()
                .map(column -> DatabaseFile.quote(column.name()))
                .collect(joining(", "));
        String sql = "SELECT " + (names.isEmpty() ? "NULL" : names) + " FROM " + DatabaseFile.quote(table.table());
        return scan.conditions().isEmpty() ? Optional.of(new Select(sql, outputs, List.of(), true)) : Optional.empty();
    }
}
