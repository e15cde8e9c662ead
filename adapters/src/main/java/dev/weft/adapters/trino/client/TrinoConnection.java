package dev.weft.adapters.trino.client;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.SharedClient;
import dev.weft.adapters.source.SourceConfig;
import io.trino.jdbc.NonRegisteringTrinoDriver;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Runs statements on one cluster, from any number of threads, in the zone UTC. It connects on first use. A call that
 * is cancelled or fails, also in its sink, ends its query on the cluster.
 */
public final class TrinoConnection implements AutoCloseable {
    /** The most characters in a statement that a cluster takes by default. */
    public static final int LONGEST_STATEMENT = 1_000_000;

    private final TrinoUrl url;
    private final TrinoFailures failures;
    private final SharedClient<Client> client = new SharedClient<>(this::connect, Client::close);

    private record Client(NonRegisteringTrinoDriver driver, io.trino.jdbc.TrinoConnection connection) {
        void close() {
            try (driver) {
                connection.close();
            } catch (SQLException | IOException alreadyGone) {
                // Closed either way.
            }
        }
    }

    private interface Work {
        void run(Statement statement) throws SQLException;
    }

    public static TrinoConnection toSource(SourceConfig config) {
        return new TrinoConnection(config, "source " + config, ErrorCode.SOURCE_FAILED);
    }

    public static TrinoConnection toEngine(SourceConfig config) {
        return new TrinoConnection(config, "engine " + SourceConfig.shown(config.location()), ErrorCode.ENGINE_FAILED);
    }

    private TrinoConnection(SourceConfig config, String name, ErrorCode failed) {
        this.url = new TrinoUrl(config.location(), config.password());
        this.failures = new TrinoFailures(name, failed, url);
    }

    public TrinoUrl url() {
        return url;
    }

    /** Writes all rows of a query to the sink. Its columns hold values of these types, and any further are ignored. */
    public void fetch(String sql, List<DataType> types, RowSink sink, Cancellation cancellation) {
        run(cancellation, statement -> {
            ResultSet rows = statement.executeQuery(sql);
            while (rows.next()) {
                for (int column = 0; column < types.size(); column++) {
                    sink.put(column, ResultValues.read(rows, column + 1, types.get(column)));
                }
                sink.endRow();
            }
        });
    }

    /** The few rows of a query, as text. NULL is "". */
    public List<List<String>> texts(String sql, Cancellation cancellation) {
        List<List<String>> all = new ArrayList<>();
        run(cancellation, statement -> {
            ResultSet rows = statement.executeQuery(sql);
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(Objects.toString(rows.getString(column), ""));
                }
                all.add(row);
            }
        });
        return all;
    }

    /** Runs a statement that gives no rows, and returns how many it wrote. */
    public long execute(String sql, Cancellation cancellation) {
        long[] written = new long[1];
        run(cancellation, statement -> written[0] = statement.executeLargeUpdate(sql));
        return written[0];
    }

    /** Sets a session property, such as {@code catalog.name}, for all later statements. */
    public void set(String property, String value) {
        client.run(it -> it.connection().setSessionProperty(property, value));
    }

    private void run(Cancellation cancellation, Work work) {
        cancellation.check();
        client.run(it -> {
            try (Statement statement = it.connection().createStatement();
                    Cancellation.Registration ignored = cancellation.insistOnCancel(() -> cancel(statement))) {
                work.run(statement);
            } catch (SQLException e) {
                cancellation.check();
                throw failures.translate(e);
            }
        });
        // The rows of a cancelled query may simply end.
        cancellation.check();
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException alreadyClosed) {
            // Closing ended its query.
        }
    }

    /** The driver's connection holds no socket, so one serves all threads and outlives a restart of the cluster. */
    private Client connect() {
        NonRegisteringTrinoDriver driver = new NonRegisteringTrinoDriver() {};
        try {
            var connection = driver.connect(url.jdbc(), url.settings()).unwrap(io.trino.jdbc.TrinoConnection.class);
            // The driver's setting covers one request, and this the retries, which otherwise last two minutes.
            connection.setNetworkTimeout(Runnable::run, url.timeoutMillis());
            // The driver would send the machine's language, by which Trino's format() prints numbers.
            connection.setLocale(Locale.ENGLISH);
            return new Client(driver, connection);
        } catch (SQLException | IllegalArgumentException e) {
            throw failures.badSettings(e);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
