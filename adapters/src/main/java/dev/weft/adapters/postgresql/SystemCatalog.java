package dev.weft.adapters.postgresql;

import dev.weft.adapters.postgresql.StoredColumn.Declared;
import dev.weft.adapters.source.TableVersion;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads what the server says of its tables. */
final class SystemCatalog {
    private static final String TABLES = """
            SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
              AND n.nspname NOT LIKE 'pg\\_%' AND n.nspname <> 'information_schema'
              AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
            """;

    private static final String COLUMNS = """
            WITH RECURSIVE below (attnum, type, modifier, arrays, depth) AS (
                SELECT attnum, atttypid, atttypmod, 0, 0 FROM pg_attribute
                WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
              UNION ALL
                SELECT attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                  CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END, arrays + (typtype <> 'd')::int, depth + 1
                FROM below JOIN pg_type t ON t.oid = type WHERE typtype = 'd' OR typcategory = 'A' AND typname LIKE '\\_%')
            SELECT DISTINCT ON (a.attnum) attname, format_type(atttypid, atttypmod),
              coalesce(col_description(attrelid, a.attnum), ''),
              CASE WHEN arrays < 2 AND (typnamespace = 'pg_catalog'::regnamespace OR typname = 'citext')
                THEN typname ELSE '' END,
              arrays = 1, modifier, coalesce(collname <> 'default', false), coalesce(collisdeterministic, true)
            FROM below JOIN pg_attribute a ON attrelid = to_regclass(?) AND a.attnum = below.attnum
              JOIN pg_type t ON t.oid = type LEFT JOIN pg_collation o ON o.oid = attcollation
            WHERE has_column_privilege(attrelid, a.attnum, 'SELECT') ORDER BY a.attnum, depth DESC
            """;

    /** A parent's key says nothing of the rows that it inherits from its children. */
    private static final String KEYS = """
            SELECT contype, n.nspname, c.relname,
              ARRAY(SELECT attname::text FROM unnest(conkey) WITH ORDINALITY k (number, place)
                JOIN pg_attribute ON attrelid = conrelid AND attnum = number ORDER BY place),
              ARRAY(SELECT attname::text FROM unnest(confkey) WITH ORDINALITY k (number, place)
                JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place)
            FROM pg_constraint JOIN pg_class own ON own.oid = conrelid
              LEFT JOIN pg_class c ON c.oid = confrelid LEFT JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE conrelid = to_regclass(?) AND conparentid = 0
              AND (contype = 'f' OR contype = 'p' AND (own.relkind = 'p' OR NOT own.relhassubclass))
            ORDER BY conname
            """;

    private static final String DISTINCT = """
            SELECT attname, n_distinct FROM pg_stats
            WHERE schemaname = ?::name AND tablename = ?::name AND n_distinct <> 0 ORDER BY inherited
            """;

    /** Ranges of pages are read quickly from version 14 on. */
    private static final String FACTS = """
            SELECT coalesce(obj_description(oid, 'pg_class'), ''), reltuples,
              CASE WHEN relkind IN ('r', 'm') AND NOT relhassubclass AND has_table_privilege(oid, 'SELECT')
                AND relam = (SELECT oid FROM pg_am WHERE amname = 'heap')
                AND current_setting('server_version_num')::int >= 140000 THEN relpages ELSE 0 END
            FROM pg_class WHERE oid = to_regclass(?)
            """;

    /**
     * The server publishes its counts of writes up to a minute late, so they cannot prove that nothing changed. The
     * transaction that last wrote each row can, and it is far cheaper to add those up than to fetch the rows.
     */
    private static final String VERSION = """
            SELECT relkind IN ('r', 'p', 'm') AND has_table_privilege(oid, 'SELECT') AND NOT relrowsecurity,
              oid || ' ' || relfilenode || ' ' || (SELECT sum(xmin::text::int8) FROM pg_attribute WHERE attrelid = c.oid),
              CASE WHEN relhassubclass THEN -1 ELSE
                pg_stat_get_tuples_inserted(oid) + pg_stat_get_tuples_updated(oid) + pg_stat_get_tuples_deleted(oid) END,
              concat(' ', extract(epoch FROM pg_postmaster_start_time()), ' ',
                (SELECT extract(epoch FROM stats_reset) FROM pg_stat_database WHERE datname = current_database()))
            FROM pg_class c WHERE oid = to_regclass(?)
            """;

    private static final String WRITERS = "SELECT concat(count(*), ' ', sum(xmin::text::int8)) FROM ";

    /** A standby's snapshot does not list the transactions that are under way, so it may stay the same as one ends. */
    private static final String SNAPSHOT =
            "SELECT CASE WHEN pg_is_in_recovery() THEN '' ELSE txid_current_snapshot()::text END";

    private final Connection connection;

    /** What holds for the whole database. Text sorts by code point in the "C" collation only in some encodings. */
    record Database(String defaultSchema, boolean unicode) {}

    /** A table's declaration. */
    record Declaration(
            List<Declared> columns,
            List<String> primaryKey,
            List<Reference> references,
            String comment,
            long rows,
            long pages) {}

    record Reference(List<String> columns, String schema, String table, List<String> targetColumns) {}

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    SystemCatalog(Connection connection) {
        this.connection = connection;
    }

    Database database() throws SQLException {
        return query(
                        "SELECT coalesce(current_schema(), 'public'), current_setting('server_encoding') = 'UTF8'",
                        row -> new Database(row.getString(1), row.getBoolean(2)))
                .get(0);
    }

    /** Each table as its schema and name. */
    List<List<String>> tables() throws SQLException {
        return query(TABLES, row -> List.of(row.getString(1), row.getString(2)));
    }

    Optional<Declaration> declaration(String table) throws SQLException {
        List<Declared> columns = query(
                COLUMNS,
                row -> new Declared(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getBoolean(5),
                        row.getInt(6),
                        row.getBoolean(7),
                        row.getBoolean(8)),
                table,
                table);
        List<String> primaryKey = new ArrayList<>();
        List<Reference> references = new ArrayList<>();
        query(
                KEYS,
                row -> row.getString(1).equals("p")
                        ? primaryKey.addAll(names(row, 4))
                        : references.add(
                                new Reference(names(row, 4), row.getString(2), row.getString(3), names(row, 5))),
                table);
        return query(
                        FACTS,
                        row -> new Declaration(
                                columns,
                                primaryKey,
                                references,
                                row.getString(1),
                                (long) row.getDouble(2),
                                row.getLong(3)),
                        table)
                .stream()
                .findFirst();
    }

    /** Whether it holds its own rows, as a view or a foreign table does not. */
    boolean isTable(String table) throws SQLException {
        return query(
                        "SELECT relkind IN ('r', 'p') FROM pg_class WHERE oid = to_regclass(?)",
                        row -> row.getBoolean(1),
                        table)
                .contains(true);
    }

    /** For each analysed column, its number of different values or, if negative, their share of the rows. */
    Map<String, Double> distinctValues(String schema, String table) throws SQLException {
        return query(DISTINCT, row -> Map.entry(row.getString(1), row.getDouble(2)), schema, table).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (own, inherited) -> inherited));
    }

    /** The table's version but for its rows, unless it is a kind of table whose changes cannot be seen. */
    Optional<TableVersion> declaredVersion(String table) throws SQLException {
        return query(
                        VERSION,
                        row -> row.getBoolean(1)
                                ? new TableVersion(
                                        row.getString(2), row.getLong(3), row.getString(2) + row.getString(4))
                                : TableVersion.UNKNOWN,
                        table)
                .stream()
                .filter(version -> !version.equals(TableVersion.UNKNOWN))
                .findFirst();
    }

    /** Text that differs whenever the table's rows do. It takes a scan. */
    String writers(String table) throws SQLException {
        return Statements.firstValue(connection, WRITERS + table);
    }

    /** Text that differs once any transaction that wrote anything on the server has ended; "" if there is none. */
    String snapshot() throws SQLException {
        return Statements.firstValue(connection, SNAPSHOT);
    }

    private static List<String> names(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private <T> List<T> query(String sql, RowReader<T> reader, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        }
    }
}
