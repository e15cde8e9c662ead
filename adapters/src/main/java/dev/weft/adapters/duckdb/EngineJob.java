package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Leftovers;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;

/**
 * One job's use of the engine. Its plans have only {@link LocalScan} leaves. Several threads may run plans at once,
 * and what the job holds is dropped when it closes.
 */
public final class EngineJob implements AutoCloseable {
    private final DuckDbEngine engine;
    private final Cancellation cancellation;
    private final Set<String> tables = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();

    EngineJob(DuckDbEngine engine, Cancellation cancellation) {
        this.engine = engine;
        this.cancellation = cancellation;
    }

    /** What the engine is sent for a plan. */
    public static String sql(RelNode plan) {
        try {
            return SqlWriter.write(plan, DuckDbDialect.INSTANCE);
        } catch (Untranslatable e) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "Weft does not support " + e.getMessage() + " here.", e);
        }
    }

    /** A stream of a fragment's rows, which has the fields of the given plan. One plan can read it, once. */
    public Feed feed(RelNode shape, Fragment fragment, double estimatedRows) {
        LocalScan.Streamed place = new LocalScan.Streamed(engine.newName());
        return new Feed(
                new LocalScan(shape.getCluster(), shape.getRowType(), place, estimatedRows), place.name(), fragment);
    }

    /** Streams a plan's rows. */
    public Rows query(RelNode plan, List<Feed> feeds) {
        return query(plan, feeds, Optional.empty());
    }

    /** Streams a plan's rows, after naming the method that the engine chose for each join. */
    public Rows query(RelNode plan, List<Feed> feeds, Consumer<String> joins) {
        return query(plan, feeds, Optional.of(json -> JoinMethods.of(json).forEach(joins)));
    }

    private Rows query(RelNode plan, List<Feed> feeds, Optional<Consumer<String>> physicalPlan) {
        List<Field> fields = Types.fields(plan.getRowType());
        String sql = typed(plan);
        Execution execution = new Execution(engine, feeds, cancellation);
        return new ResultRows(fields, execution, execution.query(sql, physicalPlan));
    }

    /** Runs a plan and keeps its rows. The scan knows their exact number. */
    public LocalScan hold(RelNode plan, List<Feed> feeds) {
        String name = engine.newName();
        tables.add(name);
        long rows = Execution.count(engine, feeds, cancellation, "CREATE TABLE " + name + " AS " + typed(plan));
        return new LocalScan(plan.getCluster(), plan.getRowType(), new LocalScan.Held(name), (double) rows);
    }

    /** Runs a plan into a Parquet file, which appears only when complete. Returns the number of rows. */
    public long writeParquet(RelNode plan, List<Field> fields, List<Feed> feeds, Path file) {
        List<String> columns = new ArrayList<>();
        for (Field field : fields) {
            String column = "c" + columns.size();
            columns.add(
                    (field.type().kind() == DataType.Kind.TIMESTAMPTZ ? "CAST(" + column + " AS TIMESTAMPTZ)" : column)
                            + " AS " + Dialect.quote(field.name()));
        }
        // The engine may write only in the cache, and a rename is atomic only within the target's own folder.
        String partName = Leftovers.newName();
        Path beside = file.toAbsolutePath().resolveSibling(partName);
        Path written = beside.normalize().startsWith(engine.cacheFolder())
                ? beside
                : engine.cacheFolder().resolve(partName);
        try {
            try {
                String copy = "COPY (SELECT " + String.join(", ", columns) + " FROM (" + typed(plan) + ")) TO "
                        + DuckDbDialect.text(written.toString()) + " (FORMAT PARQUET)";
                long rows = Execution.count(engine, feeds, cancellation, copy);
                Files.move(written, beside);
                Files.move(beside, file, StandardCopyOption.ATOMIC_MOVE);
                return rows;
            } finally {
                Files.deleteIfExists(written);
                Files.deleteIfExists(beside);
            }
        } catch (IOException e) {
            throw new WeftException(ErrorCode.WRITE_FAILED, "Could not write " + file + ": " + e, e);
        }
    }

    /** DuckDB types some results more widely than Weft does, so each column is cast to the plan's type. */
    private static String typed(RelNode plan) {
        List<String> columns = new ArrayList<>();
        for (Field field : Types.fields(plan.getRowType())) {
            String column = "c" + columns.size();
            columns.add("CAST(" + column + " AS " + DuckDbDialect.typeName(field.type()) + ") AS " + column);
        }
        return "SELECT " + (columns.isEmpty() ? "1" : String.join(", ", columns)) + " FROM (" + sql(plan) + ")";
    }

    private void dropTables() {
        try (Connection connection = engine.connect();
                Statement statement = connection.createStatement()) {
            for (String name : tables) {
                statement.execute("DROP TABLE IF EXISTS " + name);
            }
        } catch (SQLException e) {
            throw EngineFailures.translate(e);
        }
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            if (!tables.isEmpty()) {
                dropTables();
            }
        } finally {
            engine.endJob();
        }
    }
}
