package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.postgresql.StoredColumn.Declared;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.sql.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Finds decimal types for the numeric columns that declare no scale. A sample decides at first, with digits to spare.
 * When a value outgrows that, the whole table is measured and the query is planned again.
 */
final class NumericWidths {
    private static final int SAMPLE_ROWS = 20_000;
    private static final int SAMPLE_MILLISECONDS = 500;
    private static final int LEAST_SCALE = 6;
    private static final String TIMED_OUT = "57014";

    private final SchemaCache<Scales> cache;
    private final Connections connections;
    private final Set<TableName> outgrown = ConcurrentHashMap.newKeySet();

    /** The scale of each column by name, or -1 where no decimal holds its values. */
    record Scales(Map<String, Integer> byColumn) {}

    NumericWidths(SourceConfig config, Connections connections) {
        this.cache = new SchemaCache<>(config, Scales.class);
        this.connections = connections;
    }

    List<StoredColumn> settle(TableName table, String sql, List<Declared> columns, Cancellation cancellation) {
        List<Declared> open = columns.stream().filter(Declared::needsMeasuring).toList();
        Map<String, Integer> scales = open.isEmpty()
                ? Map.of()
                : cache.get(
                                table,
                                TableVersion.of(open.toString()),
                                () -> measure(sql, open, outgrown.remove(table), cancellation))
                        .byColumn();
        return columns.stream()
                .map(column -> StoredColumn.of(
                        column,
                        Optional.ofNullable(scales.get(column.name()))
                                .filter(scale -> scale >= 0)
                                .map(scale -> DataType.trimmedDecimal(DataType.MAX_PRECISION, scale))))
                .toList();
    }

    /** Makes the next {@link #settle} measure the whole table. */
    void remeasure(TableName table) {
        outgrown.add(table);
        cache.forget(table);
    }

    private Scales measure(String table, List<Declared> columns, boolean whole, Cancellation cancellation) {
        List<String> measures = new ArrayList<>();
        for (Declared column : columns) {
            String name = Dialect.quote(column.name());
            String values = column.array() ? "unnest(" + name + "::numeric[])" : "(SELECT " + name + "::numeric)";
            for (String digits :
                    List.of("rtrim(split_part(v::text, '.', 2), '0')", "split_part(abs(v)::text, '.', 1)")) {
                measures.add("max((SELECT max(length(" + digits + ")) FROM " + values + " AS number (v)))");
            }
        }
        String names =
                columns.stream().map(column -> Dialect.quote(column.name())).collect(Collectors.joining(", "));
        String sql = "SELECT " + String.join(", ", measures) + " FROM (SELECT " + names + " FROM " + table
                + (whole ? "" : " LIMIT " + SAMPLE_ROWS) + ") AS sample";
        int[] digits = connections.use(cancellation, connection -> digits(connection, sql, measures.size(), whole));
        Map<String, Integer> scales = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            int room = DataType.MAX_PRECISION - digits[2 * i + 1];
            int scale = digits[2 * i];
            scales.put(columns.get(i).name(), scale > room ? -1 : Math.min(room, Math.max(scale, LEAST_SCALE)));
        }
        return new Scales(scales);
    }

    private static int[] digits(Connection connection, String sql, int count, boolean whole) throws SQLException {
        int[] digits = new int[count];
        try (Statement statement = Statements.plain(connection)) {
            statement.execute("BEGIN" + (whole ? "" : "; SET LOCAL statement_timeout = " + SAMPLE_MILLISECONDS));
            try (ResultSet row = statement.executeQuery(sql)) {
                row.next();
                for (int i = 0; i < count; i++) {
                    digits[i] = row.getInt(i + 1);
                }
            } catch (SQLException e) {
                if (whole || !TIMED_OUT.equals(e.getSQLState())) {
                    throw e;
                }
            }
            statement.execute("ROLLBACK");
        }
        return digits;
    }
}
