package dev.weft.adapters.jdbc;

import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceFailures;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection, read-only where the driver allows. Each piece of work is a transaction that is rolled back. */
final class JdbcConnection implements ConnectionPool.Pooled {
    private static final Pattern USER = Pattern.compile(
            "(?i)(?<=://)(?<before>[^/?;@]+)@|;user=(?<listed>[^;]*)|(?<=[?&])user=(?<value>[^&]*)&|[?&]user=(?<last>[^&]*)$");
    private static final Pattern SECRET = Pattern.compile("(?i)(?:password|pwd|secret|token)\\s*=\\s*([^&;,]+)");
    private static final int ROWS_AHEAD = 1000;

    private final SourceConfig config;
    private final Connection connection;
    private volatile @Nullable Statement running;

    interface Work<A, T> {
        T run(A on) throws SQLException;
    }

    /** A call that a driver need not support. */
    interface Attempt {
        void run() throws SQLException;
    }

    JdbcConnection(SourceConfig config) {
        this.config = config;
        try {
            connection = connect(config);
        } catch (SQLException | RuntimeException e) {
            throw failure(config, e, true);
        } catch (LinkageError e) {
            throw Drivers.cannotRun(config, e);
        }
        attempt(() -> connection.setReadOnly(true));
        // Some drivers heed the fetch size only within a transaction.
        attempt(() -> connection.setAutoCommit(false));
    }

    /** Drivers differ in how a URL names the user, but all take the two properties. */
    private static Connection connect(SourceConfig config) throws SQLException {
        Properties login = new Properties();
        Matcher user = USER.matcher(config.location());
        if (user.find()) {
            Stream.of("before", "listed", "value", "last")
                    .map(user::group)
                    .filter(Objects::nonNull)
                    .forEach(name -> login.setProperty("user", SourceConfig.decoded(name)));
        }
        if (config.password() != null) {
            login.setProperty("password", config.password());
        }
        String url = user.replaceFirst("");
        Driver driver = Drivers.find(config, url);
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
        try {
            return Objects.requireNonNull(driver.connect(url, login), "the driver does not take this URL");
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    static void attempt(Attempt call) {
        try {
            call.run();
        } catch (SQLException | UnsupportedOperationException | AbstractMethodError unsupported) {
            // Weft does without.
        }
    }

    <T> T run(Work<Connection, T> work) {
        try {
            T result = work.run(connection);
            attempt(connection::rollback);
            return result;
        } catch (SQLException e) {
            throw failure(config, e, false);
        } catch (LinkageError e) {
            throw Drivers.cannotRun(config, e);
        }
    }

    <T> T query(String sql, List<Object> parameters, Work<ResultSet, T> reader) {
        return run(open -> {
            try (PreparedStatement statement = open.prepareStatement(sql)) {
                running = statement;
                attempt(() -> statement.setFetchSize(ROWS_AHEAD));
                for (int i = 0; i < parameters.size(); i++) {
                    statement.setObject(i + 1, parameters.get(i));
                }
                try {
                    return reader.run(statement.executeQuery());
                } catch (RuntimeException e) {
                    // Closing alone would make some drivers read all the remaining rows.
                    stop();
                    throw e;
                }
            } finally {
                running = null;
            }
        });
    }

    /** The driver's own exception is not kept as the cause, since it may repeat a secret. */
    private static WeftException failure(SourceConfig config, Exception failure, boolean connecting) {
        if (failure instanceof WeftException own) {
            return own;
        }
        String detail = Objects.toString(failure.getMessage(), "the driver gave no reason");
        List<String> secrets = Stream.concat(
                        Stream.ofNullable(config.password()),
                        SECRET.matcher(config.location()).results().map(found -> found.group(1)))
                .toList();
        for (String secret : secrets) {
            detail = detail.replace(secret, "***").replace(SourceConfig.decoded(secret), "***");
        }
        detail = detail.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
        if (failure instanceof SQLException known
                && Objects.toString(known.getSQLState(), "").startsWith("28")) {
            return SourceFailures.loginRefused(config, detail, null);
        }
        return connecting
                ? SourceFailures.unreachable(config, detail, null)
                : SourceFailures.other(config, detail, null);
    }

    @Override
    public boolean isAlive() {
        try {
            return connection.isValid(2);
        } catch (SQLException | UnsupportedOperationException | AbstractMethodError unknown) {
            return false;
        }
    }

    @Override
    public void stop() {
        Statement statement = running;
        if (statement != null) {
            attempt(statement::cancel);
        }
    }

    @Override
    public void close() {
        attempt(connection::rollback);
        attempt(connection::close);
    }
}
