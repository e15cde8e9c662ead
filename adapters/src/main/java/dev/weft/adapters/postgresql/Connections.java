package dev.weft.adapters.postgresql;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.SourceConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;

/** A source's connections, read-only unless made for writing. */
final class Connections implements AutoCloseable {
    /**
     * Text forms must not depend on the server's settings. Compiling a plan costs more than it saves on the long
     * expressions that Weft writes.
     */
    private static final String SETTINGS = "SET TimeZone = 'UTC';"
            + " SET IntervalStyle = 'postgres'; SET bytea_output = 'hex'; SET extra_float_digits = 1; SET jit = off";

    private static final String READING = "SET default_transaction_read_only = on; ";
    private static final String WRITING =
            "SET lock_timeout = '10s'; SET default_transaction_isolation = 'read committed'; ";

    private final SourceConfig config;
    private final String purpose;
    private final PostgresUrl url;
    private final ConnectionPool<Link> pool;

    /** Work on one connection. It leaves no transaction open, unless it fails. */
    interface Work<T extends @Nullable Object> {
        T run(Connection connection) throws SQLException;
    }

    Connections(SourceConfig config) {
        this(config, READING);
    }

    static Connections forWriting(SourceConfig config) {
        return new Connections(config, WRITING);
    }

    private Connections(SourceConfig config, String purpose) {
        this.purpose = purpose;
        this.config = config;
        this.url = PostgresUrl.of(config);
        this.pool = new ConnectionPool<>(config, this::open);
    }

    /** Waits for a connection, and does the work. Cancelling stops the statement in the server. */
    <T extends @Nullable Object> T use(Cancellation cancellation, Work<T> work) {
        return pool.use(cancellation, link -> on(link.connection(), cancellation, work));
    }

    void useIfFree(Cancellation cancellation, Work<?> work) {
        pool.useIfFree(cancellation, link -> on(link.connection(), cancellation, work));
    }

    /** Does work on a connection that is in use, and says its failure in terms of the source. */
    <T extends @Nullable Object> T on(Connection connection, Cancellation cancellation, Work<T> work) {
        try {
            return work.run(connection);
        } catch (SQLException e) {
            cancellation.check();
            throw PostgresFailures.translate(config, e);
        }
    }

    private Link open() {
        try {
            return new Link(connect());
        } catch (SQLException e) {
            throw PostgresFailures.translate(config, e);
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = new Driver().connect(url.jdbc(), url.settings());
        if (connection == null) {
            throw invalidArgument(
                    "The location of " + config + " is not of the form postgresql://user@host:port/database.");
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(purpose + SETTINGS);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    @Override
    public void close() {
        pool.close();
    }

    private record Link(Connection connection) implements ConnectionPool.Pooled {
        @Override
        public boolean isAlive() {
            try {
                return connection.isValid(2);
            } catch (SQLException gone) {
                return false;
            }
        }

        /** A server notices a closed socket only when it next writes, so it is told to stop as well. */
        @Override
        public void stop() {
            try {
                if (!connection.isClosed()) {
                    QueryExecutor backend =
                            connection.unwrap(BaseConnection.class).getQueryExecutor();
                    // In this order, so that no statement can follow the order to stop.
                    connection.abort(Runnable::run);
                    backend.sendQueryCancel();
                }
            } catch (SQLException alreadyGone) {
                // Then so is its statement.
            }
        }

        @Override
        public void close() {
            try {
                connection.close();
            } catch (SQLException alreadyGone) {
                // Closed either way.
            }
        }
    }
}
