package dev.weft.adapters.jdbc;

import com.google.common.base.Strings;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a driver says of the tables in the catalog that it is connected to. */
final class Metadata {
    private static final Pattern USERS_TABLE = Pattern.compile("(?i)(?!.*(SYSTEM|TEMP)).*(TABLE|VIEW)");

    private final SourceConfig config;
    private final DatabaseMetaData driver;
    private @Nullable String catalog;
    private String defaultSchema = "";

    Metadata(SourceConfig config, Connection connection) throws SQLException {
        this.config = config;
        this.driver = connection.getMetaData();
        JdbcConnection.attempt(() -> catalog = connection.getCatalog());
        JdbcConnection.attempt(() -> defaultSchema = Strings.nullToEmpty(connection.getSchema()));
    }

    String defaultSchema() {
        return defaultSchema;
    }

    List<TableName> tables() throws SQLException {
        List<TableName> tables = new ArrayList<>();
        try (ResultSet rows = driver.getTables(catalog, null, "%", null)) {
            while (rows.next()) {
                TableName table = name(rows, "");
                if (USERS_TABLE.matcher(text(rows, "TABLE_TYPE")).matches()
                        && !table.schema().equalsIgnoreCase("information_schema")) {
                    tables.add(table);
                }
            }
        }
        return tables;
    }

    JdbcTable storage(TableName table) throws SQLException {
        List<JdbcColumn> columns = new ArrayList<>();
        try (ResultSet rows = driver.getColumns(catalog, pattern(schema(table)), pattern(table.table()), "%")) {
            while (rows.next()) {
                if (name(rows, "").equals(table)) {
                    columns.add(column(rows));
                }
            }
        }
        if (columns.isEmpty()) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no table " + table + " any more.");
        }
        columns.removeIf(column -> !config.selection()
                .showsColumn(table, defaultSchema, column.column().name()));
        return new JdbcTable(
                Strings.nullToEmpty(schema(table)),
                table.table(),
                Strings.nullToEmpty(driver.getIdentifierQuoteString()).strip(),
                List.copyOf(columns));
    }

    /** Some drivers give a row's fields only in their order. */
    private static JdbcColumn column(ResultSet row) throws SQLException {
        String name = text(row, "COLUMN_NAME");
        int code = row.getInt("DATA_TYPE");
        String nativeType = text(row, "TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int places = row.getInt("DECIMAL_DIGITS");
        return JdbcColumn.of(name, code, nativeType, size, row.wasNull() ? -1 : places, text(row, "REMARKS"));
    }

    /** The table with as much of its keys, comment and size as the driver tells. */
    TableSchema describe(TableName table, List<Column> columns) {
        Map<Integer, String> primaryKey = new TreeMap<>();
        List<ForeignKey> foreignKeys = new ArrayList<>();
        StringBuilder comment = new StringBuilder();
        List<Long> sizes = new ArrayList<>();
        JdbcConnection.attempt(() -> {
            try (ResultSet rows = driver.getPrimaryKeys(catalog, schema(table), table.table())) {
                while (rows.next()) {
                    String column = text(rows, "COLUMN_NAME");
                    primaryKey.put(rows.getInt("KEY_SEQ"), column);
                }
            }
        });
        JdbcConnection.attempt(() -> foreignKeys.addAll(foreignKeys(table)));
        JdbcConnection.attempt(() -> {
            try (ResultSet rows = driver.getTables(catalog, pattern(schema(table)), pattern(table.table()), null)) {
                while (rows.next()) {
                    comment.append(name(rows, "").equals(table) ? text(rows, "REMARKS") : "");
                }
            }
        });
        JdbcConnection.attempt(() -> {
            try (ResultSet rows = driver.getIndexInfo(catalog, schema(table), table.table(), false, true)) {
                while (rows.next()) {
                    sizes.add(rows.getLong("CARDINALITY"));
                }
            }
        });
        return new TableSchema(
                table,
                columns,
                List.copyOf(primaryKey.values()),
                foreignKeys,
                comment.toString(),
                sizes.stream().mapToLong(size -> size).filter(size -> size > 0).max(),
                List.of());
    }

    private List<ForeignKey> foreignKeys(TableName table) throws SQLException {
        record Part(TableName target, String targetColumn, String column, int place, String key) {}
        List<Part> parts = new ArrayList<>();
        try (ResultSet rows = driver.getImportedKeys(catalog, schema(table), table.table())) {
            while (rows.next()) {
                parts.add(new Part(
                        name(rows, "PK"),
                        text(rows, "PKCOLUMN_NAME"),
                        text(rows, "FKCOLUMN_NAME"),
                        rows.getInt("KEY_SEQ"),
                        text(rows, "FK_NAME")));
            }
        }
        return parts.stream()
                .sorted(Comparator.comparingInt(Part::place))
                .collect(Collectors.groupingBy(
                        part -> part.target() + " " + part.key(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                // Two keys without names to one table cannot be told apart.
                .filter(key -> key.get(key.size() - 1).place() == key.size())
                .map(key -> new ForeignKey(
                        key.stream().map(Part::column).toList(),
                        key.get(0).target(),
                        key.stream().map(Part::targetColumn).toList()))
                .toList();
    }

    private TableName name(ResultSet row, String prefix) throws SQLException {
        String schema = text(row, prefix + "TABLE_SCHEM");
        return new TableName(
                config.name(), schema.equals(defaultSchema) ? "" : schema, text(row, prefix + "TABLE_NAME"));
    }

    private @Nullable String schema(TableName table) {
        return Strings.emptyToNull(table.schema().isEmpty() ? defaultSchema : table.schema());
    }

    /** Drivers differ in how a pattern is escaped, so it matches a little more, and the rows are checked by name. */
    private static @Nullable String pattern(@Nullable String name) {
        return name == null ? null : name.replaceAll("[\\\\/\\[%]", "_");
    }

    private static String text(ResultSet row, String field) throws SQLException {
        return Strings.nullToEmpty(row.getString(field));
    }
}
