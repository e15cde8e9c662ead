package dev.weft.adapters.trino.engine;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.trino.sql.TrinoSql;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Writes and reads a session's rows in the scratch schema, in types that any connector stores without loss. */
final class ScratchSchema implements AutoCloseable {
    private static final int BATCH_CHARACTERS = 800_000;

    private final TrinoConnection connection;
    private final SchemaName schema;
    private final ScratchTables tables;

    ScratchSchema(TrinoConnection connection, SchemaName schema) {
        this.connection = connection;
        this.schema = schema;
        this.tables = new ScratchTables(connection, schema);
    }

    SchemaName schema() {
        return schema;
    }

    /** Makes a table of a plan's rows, from a query that gives them as they are {@link #stored}. */
    LocalScan keep(RelNode plan, String query, Cancellation cancellation) {
        String table = tables.next(cancellation);
        long rows = create(table, query, cancellation);
        return new LocalScan(plan.getCluster(), plan.getRowType(), new LocalScan.Remote(table), (double) rows);
    }

    /** Makes a table of local rows, a statement's worth at a time, and closes them. Returns its name. */
    String upload(Rows rows, List<DataType> types, Cancellation cancellation) {
        try (rows) {
            String table = tables.next(cancellation);
            Packed batch = new Packed(types);
            create(table, stored(batch.sql(), types) + " WITH NO DATA", cancellation);
            while (rows.next()) {
                batch.add(rows);
                if (batch.characters() >= BATCH_CHARACTERS) {
                    insert(table, batch, types, cancellation);
                    batch = new Packed(types);
                }
            }
            if (batch.rows() > 0) {
                insert(table, batch, types, cancellation);
            }
            return table;
        }
    }

    private long create(String table, String query, Cancellation cancellation) {
        try {
            return connection.execute("CREATE TABLE " + table + " AS " + query, cancellation);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.ENGINE_FAILED) {
                throw e;
            }
            throw new WeftException(
                    e.code(), e.getMessage() + " It was making a table in the scratch schema " + schema + ".", e);
        }
    }

    private void insert(String table, Packed batch, List<DataType> types, Cancellation cancellation) {
        String sql = "INSERT INTO " + table + " " + stored(batch.sql(), types);
        if (sql.length() <= TrinoConnection.LONGEST_STATEMENT) {
            connection.execute(sql, cancellation);
        } else if (batch.rows() > 1) {
            insert(table, batch.slice(0, batch.rows() / 2), types, cancellation);
            insert(table, batch.slice(batch.rows() / 2, batch.rows()), types, cancellation);
        } else {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A local row is longer than a statement of Trino may be. Leave its longest column out of the"
                            + " query, or use --engine local.");
        }
    }

    /** A query of the columns c0, c1 and so on, with the types in which they are stored. */
    static String stored(String query, List<DataType> types) {
        return IntStream.range(0, types.size())
                        .mapToObj(at -> (isStored(types.get(at))
                                        ? "CAST(c" + at + " AS " + TrinoSql.typeName(types.get(at)) + ")"
                                        : TextForm.write("c" + at, types.get(at)))
                                + " AS c" + at)
                        .collect(joining(", ", "SELECT ", " FROM ("))
                + query + ")";
    }

    /** A table's rows with their own types again, in the columns c0, c1 and so on. */
    static String query(String table, List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(at -> read("c" + at, types.get(at)) + " AS c" + at)
                .collect(joining(", ", "SELECT ", " FROM " + table));
    }

    /** A store behind the connector must not compare text by its own collation. */
    private static String read(String column, DataType type) {
        return TextForm.read(type.equals(DataType.TEXT) ? "substr(" + column + ", 1)" : column, type);
    }

    /** Hive has no time and rounds timestamps, PostgreSQL's connector has no arrays, and stores differ on old dates. */
    private static boolean isStored(DataType type) {
        return type.isNumber() || type.equals(DataType.BOOLEAN);
    }

    @Override
    public void close() {
        tables.close();
    }
}
