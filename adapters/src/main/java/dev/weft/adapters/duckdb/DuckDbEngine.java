package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/**
 * One DuckDB in memory, shared by all jobs so that they share its memory limit. It starts on first use, spills into
 * the cache folder, and can reach no file outside that folder.
 */
public final class DuckDbEngine implements AutoCloseable {
    private final Path cacheFolder;
    private final Optional<String> memoryLimit;
    private final AtomicLong names = new AtomicLong();
    private @Nullable DuckDBConnection root;

    /** An engine held to a limit such as {@code 512MB}, or to DuckDB's own, 80% of the machine's memory. */
    public DuckDbEngine(Path cacheFolder, Optional<String> memoryLimit) {
        this.cacheFolder = cacheFolder.toAbsolutePath().normalize();
        this.memoryLimit = memoryLimit;
    }

    /** Loads the engine's libraries on another thread, so that a short command finds them ready. */
    public static void preload() {
        Thread loading = new Thread(DuckDbEngine::loadLibraries, "weft-preload");
        loading.setDaemon(true);
        loading.start();
    }

    public EngineJob newJob(Cancellation cancellation) {
        return new EngineJob(this, cancellation);
    }

    private static void loadLibraries() {
        try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
                Statement statement = connection.createStatement();
                DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery("SELECT 'a'");
                ArrowReader rows = (ArrowReader) result.arrowExportStream(ArrowTypes.MEMORY, 1)) {
            rows.loadNextBatch();
        } catch (SQLException | IOException | LinkageError e) {
            // A query that needs the engine will meet this again, and report it.
        }
    }

    Path cacheFolder() {
        return cacheFolder;
    }

    String newName() {
        return "rows" + names.incrementAndGet();
    }

    synchronized DuckDBConnection connect() throws SQLException {
        if (root == null) {
            root = start();
        }
        return root.duplicate();
    }

    private DuckDBConnection start() {
        Properties settings = new Properties();
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(
                "temp_directory",
                cacheFolder.resolve("spill-" + UUID.randomUUID()).toString());
        memoryLimit.ifPresent(limit -> settings.setProperty("memory_limit", limit));
        try {
            Files.createDirectories(cacheFolder);
            DuckDBConnection connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';"
                        + " SET GLOBAL ieee_floating_point_ops = false;"
                        // A side that it takes for a few rows may be a long stream, so ranges are always joined by
                        // sorting.
                        + " SET GLOBAL nested_loop_join_threshold = 0;"
                        // It takes an outer join whose inner side it proves empty for empty, and drops a LIMIT above.
                        + " SET GLOBAL disabled_optimizers = 'statistics_propagation';"
                        + " SET allowed_directories = [" + DuckDbDialect.text(cacheFolder.toString()) + ", "
                        + DuckDbDialect.text(DuckDbDialect.glob(cacheFolder)) + "];"
                        + " SET enable_external_access = false; SET lock_configuration = true");
            }
            JavaFunctions.register(connection);
            return connection;
        } catch (SQLException | IOException e) {
            throw new WeftException(ErrorCode.ENGINE_FAILED, "The engine did not start: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (root != null) {
                root.close();
            }
        } catch (SQLException e) {
            throw EngineFailures.translate(e);
        } finally {
            root = null;
        }
    }
}
