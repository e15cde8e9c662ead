package dev.weft.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.mediator.Weft;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Loads TPC-H into one database that holds everything, and into several that hold parts. */
final class TpchDatabases {
    static final String EVERYTHING = "everything";

    private static final Map<String, List<String>> PARTS = Map.of(
            "sales", List.of("lineitem", "orders"),
            "parts", List.of("part", "partsupp", "supplier"),
            "people", List.of("customer", "nation", "region"),
            "orders", List.of("orders"));
    private static final Map<String, String> PRIMARY_KEYS = Map.of(
            "lineitem", "l_orderkey, l_linenumber",
            "orders", "o_orderkey",
            "part", "p_partkey",
            "partsupp", "ps_partkey, ps_suppkey",
            "supplier", "s_suppkey",
            "customer", "c_custkey",
            "nation", "n_nationkey",
            "region", "r_regionkey");

    /** The foreign keys that no primary key starts with. */
    private static final List<String> INDEXES = List.of(
            "lineitem (l_partkey, l_suppkey)",
            "lineitem (l_suppkey)",
            "orders (o_custkey)",
            "partsupp (ps_suppkey)",
            "supplier (s_nationkey)",
            "customer (c_nationkey)",
            "nation (n_regionkey)");

    /** Which database each table is read from. */
    enum Layout {
        THREE_DATABASES("sales", "parts", "people"),
        LINEITEM_AND_ORDERS_APART("orders", "sales", "parts", "people");

        private final String databases;

        Layout(String... databases) {
            this.databases = String.join(" ", databases);
        }

        List<String> databases() {
            return Splitter.on(' ').splitToList(databases);
        }

        String databaseOf(String table) {
            return databases().stream()
                    .filter(database -> requireNonNull(PARTS.get(database)).contains(table))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private TpchDatabases() {}

    static Set<String> tables() {
        return PRIMARY_KEYS.keySet();
    }

    /** Does nothing, and returns false, on a server that has the databases already. */
    static boolean load(PostgresServer server, double scale) throws SQLException, IOException {
        if (server.has("people")) {
            return false;
        }
        System.err.println("Loading TPC-H");
        server.create(EVERYTHING);
        for (TpchTable<?> table : TpchTable.getTables()) {
            load(server, table, scale);
        }
        for (String index : INDEXES) {
            server.run(EVERYTHING, "CREATE INDEX ON " + index);
        }
        server.run(EVERYTHING, "VACUUM (FREEZE, ANALYZE)");
        for (String database : List.of("sales", "parts", "orders", "people")) {
            server.run("postgres", "CREATE DATABASE " + database + " TEMPLATE " + EVERYTHING + " STRATEGY file_copy");
            Set<String> others = new HashSet<>(tables());
            others.removeAll(requireNonNull(PARTS.get(database)));
            server.run(database, "DROP TABLE " + String.join(", ", others));
        }
        return true;
    }

    private static <E extends TpchEntity> void load(PostgresServer server, TpchTable<E> table, double scale)
            throws SQLException, IOException {
        String name = table.getTableName();
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column) + " NOT NULL")
                .collect(Collectors.joining(", "));
        server.run(EVERYTHING, "CREATE TABLE " + name + " (" + columns + ")");
        try (Connection connection = server.connect(EVERYTHING);
                Writer out = new OutputStreamWriter(
                        new PGCopyOutputStream(
                                connection.unwrap(PGConnection.class), "COPY " + name + " FROM STDIN (DELIMITER '|')"),
                        StandardCharsets.UTF_8)) {
            for (E row : table.createGenerator(scale, 1, 1)) {
                String line = row.toLine();
                out.write(line.substring(0, line.length() - 1) + "\n");
            }
        }
        server.run(EVERYTHING, "ALTER TABLE " + name + " ADD PRIMARY KEY (" + PRIMARY_KEYS.get(name) + ")");
    }

    static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "integer";
            case DATE -> "date";
            case DOUBLE -> "numeric(15,2)";
            case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }

    /** A workspace with a source for each database of the layout, named as the database is. */
    static Weft workspace(Path folder, PostgresServer server, Layout layout) {
        Weft weft = Weft.open(folder);
        layout.databases()
                .forEach(database -> weft.add(database, server.location(database), new Cancellation())
                        .close());
        return weft;
    }
}
