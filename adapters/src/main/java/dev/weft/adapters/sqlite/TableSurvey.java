package dev.weft.adapters.sqlite;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.sql.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a table's {@link TableShape}. SQLite itself says what kinds of value each column holds; few need more. */
record TableSurvey(Connection connection, TableName table, Selection selection) {
    TableShape run() throws SQLException {
        DeclaredSchema declarations = new DeclaredSchema(connection);
        Map<String, String> declared = declarations.columns(table.table());
        if (declared.isEmpty() || !selection.showsTable(table, "")) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no table " + table + ".");
        }
        List<String> names = declared.keySet().stream()
                .filter(name -> selection.showsColumn(table, "", name))
                .toList();
        List<String> summary = declarations
                .query("SELECT count(*)"
                        + names.stream()
                                .map(name -> ", group_concat(DISTINCT typeof(" + Dialect.quote(name) + "))")
                                .collect(joining())
                        + " FROM " + Dialect.quote(table.table()))
                .get(0);
        Map<String, ColumnSurvey> surveys = new LinkedHashMap<>();
        Set<String> fitForKey = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Set<String> storage =
                    new HashSet<>(Splitter.on(',').omitEmptyStrings().splitToList(summary.get(i + 1)));
            // SQLite lets a primary key be NULL, and hold both 1 and '1'.
            if (!storage.remove("null") && storage.size() <= 1) {
                fitForKey.add(name);
            }
            surveys.put(name, new ColumnSurvey(name, declared.getOrDefault(name, ""), storage));
        }
        showValues(surveys);
        List<String> key = declarations.primaryKey(table.table());
        return new TableShape(
                surveys.values().stream().map(ColumnSurvey::settle).toList(),
                fitForKey.containsAll(key) ? key : List.of(),
                declarations.foreignKeys(table).stream().filter(this::isShown).toList(),
                declarations.isUtf8(),
                Long.parseLong(summary.get(0)));
    }

    private boolean isShown(ForeignKey key) {
        return key.columns().stream().allMatch(column -> selection.showsColumn(table, "", column))
                && key.targetColumns().stream().allMatch(column -> selection.showsColumn(key.target(), "", column));
    }

    private void showValues(Map<String, ColumnSurvey> surveys) throws SQLException {
        List<Map.Entry<String, ColumnSurvey>> open = surveys.entrySet().stream()
                .filter(entry -> entry.getValue().needsValues())
                .toList();
        if (open.isEmpty()) {
            return;
        }
        String columns =
                open.stream().map(entry -> Dialect.quote(entry.getKey())).collect(joining(", "));
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + columns + " FROM " + Dialect.quote(table.table()))) {
            while (row.next()) {
                for (int i = 0; i < open.size(); i++) {
                    open.get(i).getValue().add(StoredColumn.stored(row, i));
                }
            }
        }
    }
}
