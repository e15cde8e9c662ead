package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Leftovers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/**
 * One DuckDB in memory, shared by all jobs so that they share its memory limit. It starts on first use, spills into
 * the cache folder, and can reach no file outside that folder and the paths that it was made for.
 */
public final class DuckDbEngine implements AutoCloseable {
    private final Path cacheFolder;
    private final Optional<String> memoryLimit;
    private final AtomicLong names = new AtomicLong();
    private final Set<Path> scanned;
    private @Nullable DuckDBConnection root;
    private int openJobs;
    private boolean retired;

    /**
     * An engine held to a limit such as {@code 512MB}, or to DuckDB's own, 80% of the machine's memory.
     *
     * @param scanned the real paths of files and folders that it may read. DuckDB lets none be added later.
     */
    public DuckDbEngine(Path cacheFolder, Set<Path> scanned, Optional<String> memoryLimit) {
        this.scanned = Set.copyOf(scanned);
        this.cacheFolder = cacheFolder.toAbsolutePath().normalize();
        this.memoryLimit = memoryLimit;
    }

    /** Loads the engine's libraries on another thread, so that a short command finds them ready. */
    public static void preload() {
        Thread loading = new Thread(DuckDbEngine::loadLibraries, "weft-preload");
        loading.setDaemon(true);
        loading.start();
    }

    public synchronized EngineJob newJob(Cancellation cancellation) {
        openJobs++;
        return new EngineJob(this, cancellation);
    }

    public Set<Path> scanned() {
        return scanned;
    }

    /** Whether the file lies within the engine's reach, once links are followed. */
    public boolean canRead(Path file) {
        try {
            Path real = file.toRealPath();
            return scanned.stream().anyMatch(real::startsWith) || real.startsWith(cacheFolder.toRealPath());
        } catch (IOException gone) {
            return false;
        }
    }

    /** Closes the engine once its jobs have ended. */
    public synchronized void retire() {
        retired = true;
        if (openJobs == 0) {
            close();
        }
    }

    synchronized void endJob() {
        if (--openJobs == 0 && retired) {
            close();
        }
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
                "temp_directory", cacheFolder.resolve(Leftovers.newName()).toString());
        memoryLimit.ifPresent(limit -> settings.setProperty("memory_limit", limit));
        try {
            Leftovers.sweep(Files.createDirectories(cacheFolder));
            DuckDBConnection connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';"
                        + " SET GLOBAL ieee_floating_point_ops = false;"
                        // A side that it takes for a few rows may be a long stream, so ranges are always joined by
                        // sorting.
                        + " SET GLOBAL nested_loop_join_threshold = 0;"
                        // It takes an outer join whose inner side it proves empty for empty, and drops a LIMIT above.
                        + " SET GLOBAL disabled_optimizers = 'statistics_propagation';"
                        // It would miss a change to a file that keeps the time of modification.
                        + " SET GLOBAL enable_external_file_cache = false;"
                        + " SET allowed_directories = "
                        + list(Stream.concat(
                                Stream.of(cacheFolder), scanned.stream().filter(Files::isDirectory))) + ";"
                        + " SET allowed_paths = " + list(scanned.stream().filter(Files::isRegularFile)) + ";"
                        + " SET enable_external_access = false; SET lock_configuration = true");
            }
            JavaFunctions.register(connection);
            return connection;
        } catch (SQLException | IOException e) {
            throw new WeftException(ErrorCode.ENGINE_FAILED, "The engine did not start: " + e.getMessage(), e);
        }
    }

    /** DuckDB checks both the pattern that it is given and the path that it finds. */
    private static String list(Stream<Path> paths) {
        return paths.flatMap(path -> Stream.of(path.toString(), DuckDbDialect.glob(path)))
                .map(DuckDbDialect::text)
                .collect(Collectors.joining(", ", "[", "]"));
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
