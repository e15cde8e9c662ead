package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a database's schema declares. */
record DeclaredSchema(Connection connection) {
    List<String> tables() throws SQLException {
        return names("""
                SELECT name FROM pragma_table_list
                WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name""");
    }

    /** The declared type of each column, in order. */
    Map<String, String> columns(String table) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>();
        query("SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid", table)
                .forEach(row -> columns.put(row.get(0), row.get(1)));
        return columns;
    }

    List<String> primaryKey(String table) throws SQLException {
        return names("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table);
    }

    /**
     * A declaration may spell its target in any case, leave out the target's columns to mean its primary key, or name
     * what does not exist. The last kind is left out.
     */
    List<ForeignKey> foreignKeys(TableName table) throws SQLException {
        Map<String, List<List<String>>> partsByKey = new LinkedHashMap<>();
        query("""
                SELECT k.id, k."from", t.name, c.name
                FROM pragma_foreign_key_list(?) k
                JOIN sqlite_schema t ON t.type = 'table' AND t.name = k."table" COLLATE NOCASE
                LEFT JOIN pragma_table_xinfo(t.name) c
                  ON CASE WHEN k."to" IS NULL THEN c.pk = k.seq + 1 ELSE c.name = k."to" COLLATE NOCASE END
                ORDER BY k.id DESC, k.seq""", table.table())
                .forEach(row -> partsByKey
                        .computeIfAbsent(row.get(0), id -> new ArrayList<>())
                        .add(row));
        return partsByKey.values().stream()
                .filter(parts -> parts.stream().noneMatch(part -> part.get(3).isEmpty()))
                .map(parts -> new ForeignKey(
                        parts.stream().map(part -> part.get(1)).toList(),
                        TableName.of(table.source(), parts.get(0).get(2)),
                        parts.stream().map(part -> part.get(3)).toList()))
                .toList();
    }

    /** The columns by which SQLite finds a row of a table. A view or a virtual table has none. */
    List<String> address(String table) throws SQLException {
        List<String> withoutRowid =
                names("SELECT wr FROM pragma_table_list(?) WHERE schema = 'main' AND type = 'table'", table);
        if (!withoutRowid.contains("0")) {
            return withoutRowid.isEmpty() ? List.of() : primaryKey(table);
        }
        Set<String> own = columns(table).keySet();
        return Stream.of("rowid", "_rowid_", "oid")
                .filter(name -> own.stream().noneMatch(name::equalsIgnoreCase))
                .limit(1)
                .toList();
    }

    boolean isUtf8() throws SQLException {
        return names("PRAGMA encoding").equals(List.of("UTF-8"));
    }

    private List<String> names(String sql, String... parameters) throws SQLException {
        return query(sql, parameters).stream().map(row -> row.get(0)).toList();
    }

    /** All rows as text, with "" for NULL. */
    List<List<String>> query(String sql, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet result = statement.executeQuery()) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(Objects.requireNonNullElse(result.getString(i), ""));
                    }
                    rows.add(row);
                }
                return rows;
            }
        }
    }
}
