package dev.weft.adapters.mysql;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.mysql.StoredColumn.Declared;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** What the server's catalog says of one table. */
record CatalogEntry(MySqlConnection connection, String database, String table) {
    /** The database and name of each table and view in one database, or with "" in all but the server's own. */
    static List<List<String>> tables(MySqlConnection connection, String database) {
        return connection.texts("SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES"
                + " WHERE TABLE_TYPE NOT IN ('SEQUENCE', 'TEMPORARY') AND TABLE_SCHEMA "
                + (database.isEmpty()
                        ? "NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')"
                        : "= " + Quoting.text(database)));
    }

    /** Empty if there is no such table. A view that no longer works has no columns either. */
    List<Declared> columns(boolean isMariaDb) {
        Set<String> leaders = distinctValues().keySet();
        // MariaDB's json is a longtext with this check.
        List<List<String>> checks =
                isMariaDb ? rows("CHECK_CLAUSE", "CHECK_CONSTRAINTS", "CONSTRAINT_SCHEMA", "") : List.of();
        return rows(
                        "COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0),"
                                + " COALESCE(NUMERIC_SCALE, 0), COLLATION_NAME, COLUMN_COMMENT",
                        "COLUMNS",
                        " ORDER BY ORDINAL_POSITION")
                .stream()
                .map(row -> new Declared(
                        row.get(0),
                        row.get(1).equals("longtext")
                                        && checks.contains(List.of("json_valid(" + Quoting.name(row.get(0)) + ")"))
                                ? "json"
                                : row.get(1),
                        row.get(2),
                        Long.parseLong(row.get(3)),
                        Integer.parseInt(row.get(4)),
                        row.get(5),
                        row.get(6),
                        leaders.contains(row.get(0))))
                .toList();
    }

    /** For each column that starts an index, the server's guess at its number of different values, or 0. */
    Map<String, Double> distinctValues() {
        return rows(
                        "COLUMN_NAME, COALESCE(CARDINALITY, 0)",
                        "STATISTICS",
                        " AND SEQ_IN_INDEX = 1 AND INDEX_TYPE = 'BTREE'")
                .stream()
                .collect(Collectors.toMap(row -> row.get(0), row -> Double.valueOf(row.get(1)), Math::max));
    }

    /** The table with its keys, comment and size. A key's target that {@code naming} does not name is left out. */
    TableSchema schema(TableName name, List<Column> columns, BiFunction<String, String, Optional<TableName>> naming) {
        List<String> about =
                rows("IF(TABLE_TYPE = 'VIEW', '', TABLE_COMMENT), COALESCE(TABLE_ROWS, 0)", "TABLES", "").stream()
                        .findFirst()
                        .orElse(List.of("", "0"));
        Map<String, List<List<String>>> keys = rows(
                        "CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME",
                        "KEY_COLUMN_USAGE",
                        " AND (CONSTRAINT_NAME = 'PRIMARY' OR REFERENCED_TABLE_NAME IS NOT NULL) ORDER BY ORDINAL_POSITION")
                .stream()
                .collect(Collectors.groupingBy(row -> row.get(0), TreeMap::new, Collectors.toList()));
        List<String> primaryKey = part(keys.getOrDefault("PRIMARY", List.of()), 1);
        keys.remove("PRIMARY");
        List<ForeignKey> foreignKeys = keys.values().stream()
                .flatMap(key -> naming
                        .apply(key.get(0).get(2), key.get(0).get(3))
                        .map(target -> new ForeignKey(part(key, 1), target, part(key, 4)))
                        .stream())
                .toList();
        long rows = Long.parseLong(about.get(1));
        return new TableSchema(
                name,
                columns,
                primaryKey,
                foreignKeys,
                about.get(0),
                rows > 0 ? OptionalLong.of(rows) : OptionalLong.empty(),
                List.of());
    }

    private static List<String> part(List<List<String>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).toList();
    }

    private List<List<String>> rows(String columns, String view, String tail) {
        return rows(columns, view, "TABLE_SCHEMA", tail);
    }

    /** The loose comparisons spare the server from opening every table. */
    private List<List<String>> rows(String columns, String view, String databaseColumn, String tail) {
        return connection.texts("SELECT " + columns + " FROM information_schema." + view + " WHERE " + databaseColumn
                + " = " + Quoting.text(database) + " AND TABLE_NAME = " + Quoting.text(table) + " AND "
                + Quoting.exact("TABLE_NAME") + " = " + Quoting.exactText(table) + tail);
    }
}
