package dev.weft.adapters.trino.catalog;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.wording.FreeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** Reads what one catalog holds. Names are as Trino spells them, in lower case. */
public record TrinoCatalog(TrinoConnection connection, String name, String connector) {
    /** What the connector knows without reading rows. */
    public record Statistics(OptionalLong rows, Map<String, Double> distinctValues) {
        public static final Statistics NONE = new Statistics(OptionalLong.empty(), Map.of());
    }

    /** The catalogs that the user may see, by name. */
    public static Map<String, TrinoCatalog> all(TrinoConnection connection, Cancellation cancellation) {
        Map<String, TrinoCatalog> catalogs = new TreeMap<>();
        for (List<String> row :
                connection.texts("SELECT catalog_name, connector_name FROM system.metadata.catalogs", cancellation)) {
            catalogs.put(row.get(0), new TrinoCatalog(connection, row.get(0), row.get(1)));
        }
        return catalogs;
    }

    /** The schema in which this kind of store puts a table unless told otherwise. It need not exist. */
    public String defaultSchema() {
        return switch (connector) {
            case "postgresql", "redshift" -> "public";
            case "sqlserver" -> "dbo";
            default -> "default";
        };
    }

    /** Those that hold the user's tables, and not the store's description of itself. */
    public List<String> schemas(Cancellation cancellation) {
        return firsts("SHOW SCHEMAS FROM " + Dialect.quote(name), cancellation).stream()
                .filter(this::isUsers)
                .toList();
    }

    private boolean isUsers(String schema) {
        Set<String> internal = switch (connector) {
            case "postgresql", "redshift" -> Set.of("pg_catalog");
            case "mysql", "mariadb" -> Set.of("mysql", "performance_schema", "sys");
            case "mongodb" -> Set.of("admin", "config", "local");
            case "iceberg" -> Set.of("system");
            default -> Set.of();
        };
        return !schema.equals("information_schema") && !internal.contains(schema);
    }

    /** The tables and views of all schemas, by schema. */
    public Multimap<String, String> tables(Cancellation cancellation) {
        Multimap<String, String> tables = ArrayListMultimap.create();
        String sql = "SELECT table_schema, table_name FROM " + Dialect.quote(name) + ".information_schema.tables";
        connection.texts(sql, cancellation).forEach(row -> tables.put(row.get(0), row.get(1)));
        return Multimaps.filterKeys(tables, this::isUsers);
    }

    /** The tables and views of a schema. */
    public List<String> tables(String schema, Cancellation cancellation) {
        return firsts("SHOW TABLES FROM " + Dialect.quote(name) + "." + Dialect.quote(schema), cancellation);
    }

    /** The table with all its columns, if there is one of this name. */
    public Optional<TrinoTable> table(String schema, String table, Cancellation cancellation) {
        TrinoTable named = new TrinoTable(name, schema, table, List.of());
        List<List<String>> declared;
        try {
            declared = connection.texts("SHOW COLUMNS FROM " + named.sql(), cancellation);
        } catch (WeftException e) {
            if (e.code() == ErrorCode.UNKNOWN_TABLE) {
                return Optional.empty();
            }
            throw e;
        }
        List<TrinoColumn> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (List<String> row : declared) {
            for (TrinoColumn column : TrinoColumn.of(row.get(0), row.get(1), row.get(3), connector)) {
                // A field's dotted name may also be that of a column.
                columns.add(column.named(FreeName.of(column.column().name(), taken::add)));
            }
        }
        return Optional.of(named.withColumns(columns));
    }

    public String comment(TrinoTable table, Cancellation cancellation) {
        return String.join(
                "",
                firsts(
                        "SELECT comment FROM system.metadata.table_comments WHERE catalog_name = "
                                + Dialect.quoteText(name)
                                + " AND schema_name = " + Dialect.quoteText(table.schema()) + " AND table_name = "
                                + Dialect.quoteText(table.name()),
                        cancellation));
    }

    public Statistics statistics(TrinoTable table, Cancellation cancellation) {
        OptionalLong rows = OptionalLong.empty();
        Map<String, Double> distinct = new HashMap<>();
        for (List<String> row : connection.texts("SHOW STATS FOR " + table.sql(), cancellation)) {
            // A table that was never analysed may claim to be empty.
            if (isPositive(row.get(4))) {
                rows = OptionalLong.of(Math.round(Double.parseDouble(row.get(4))));
            } else if (isPositive(row.get(2))) {
                distinct.put(row.get(0), Double.valueOf(row.get(2)));
            }
        }
        return new Statistics(rows, distinct);
    }

    private static boolean isPositive(String number) {
        return !number.isEmpty() && Double.parseDouble(number) > 0;
    }

    private List<String> firsts(String sql, Cancellation cancellation) {
        return connection.texts(sql, cancellation).stream()
                .map(row -> row.get(0))
                .toList();
    }
}
