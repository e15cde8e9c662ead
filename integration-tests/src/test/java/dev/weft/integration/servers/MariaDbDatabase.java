package dev.weft.integration.servers;

import java.util.List;
import org.mariadb.r2dbc.MariadbConnectionConfiguration;
import org.mariadb.r2dbc.MariadbConnectionFactory;
import org.mariadb.r2dbc.api.MariadbConnection;

/**
 * A new, empty database on the test server, dropped on closing. Without a server, making one skips the test. Its
 * statements quote as the standard does: names in double quotes, and a backslash for itself.
 */
public final class MariaDbDatabase implements AutoCloseable {
    private final TestServer server = TestServer.named("WEFT_TEST_MARIADB");
    private final String name = TestServer.freshName();
    private final MariadbConnection connection = MariadbConnectionFactory.from(MariadbConnectionConfiguration.builder()
                    .host(server.url().getHost())
                    .port(server.url().getPort())
                    .username(server.user())
                    .password(server.password())
                    .allowMultiQueries(true)
                    .build())
            .create()
            .blockOptional()
            .orElseThrow();

    public MariaDbDatabase() {
        execute("SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES,ALLOW_INVALID_DATES',"
                + " time_zone = '+00:00'; CREATE DATABASE " + name + "; USE " + name);
    }

    public String name() {
        return name;
    }

    /** What a user would give {@code weft add}, password included. */
    public String location() {
        return server.location(name);
    }

    public String password() {
        return server.password();
    }

    /** Runs statements, which semicolons part. */
    public void execute(String sql) {
        connection
                .createStatement(sql)
                .execute()
                .concatMap(result -> result.getRowsUpdated())
                .blockLast();
    }

    /** One column of a query's answer. */
    public List<String> column(String name, String sql) {
        return connection
                .createStatement(sql)
                .execute()
                .concatMap(result -> result.map(row -> String.valueOf(row.get(name))))
                .toStream()
                .toList();
    }

    @Override
    public void close() {
        execute("DROP DATABASE " + name);
        connection.close().block();
    }
}
