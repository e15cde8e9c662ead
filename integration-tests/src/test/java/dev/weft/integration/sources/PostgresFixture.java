package dev.weft.integration.sources;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty PostgreSQL database as the source {@code pg}, with two connections. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class PostgresFixture {
    static final String SLEEPING = "wait_event = 'PgSleep'";

    @TempDir
    Path workspace;

    PostgresDatabase postgres;
    Analyst analyst;
    final ExecutorService threads = Executors.newCachedThreadPool();
    private Connection watcher;

    @BeforeEach
    void connect() throws Exception {
        analyst = new Analyst(workspace);
        postgres = new PostgresDatabase();
        watcher = postgres.connect();
        postgres.execute("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(1000)");
        analyst.add("pg", postgres.location());
        configure("    options: {connections: 2}\n");
    }

    void configure(String lines) throws IOException {
        Files.writeString(workspace.resolve("weft.yaml"), lines, StandardOpenOption.APPEND);
    }

    /** How many of Weft's connections are in some state. */
    long backends(String condition) throws SQLException {
        try (Statement statement = watcher.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                                + " AND application_name = 'weft' AND backend_type = 'client backend' AND "
                                + condition)) {
            row.next();
            return row.getLong(1);
        }
    }

    Future<?> start(String sql, Cancellation cancellation) {
        return threads.submit(() -> analyst.weft.sql(sql, cancellation).toList());
    }

    @AfterEach
    void drop() throws SQLException {
        threads.shutdown();
        if (postgres != null) {
            watcher.close();
            postgres.close();
        }
        analyst.close();
    }
}
