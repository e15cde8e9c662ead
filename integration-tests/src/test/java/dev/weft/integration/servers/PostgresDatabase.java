package dev.weft.integration.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A new, empty database on the test server, dropped on closing. Without a server, making one skips the test. */
public final class PostgresDatabase implements AutoCloseable {
    private final TestServer server = TestServer.named("WEFT_TEST_POSTGRESQL");
    private final String name = TestServer.freshName();

    public PostgresDatabase() throws SQLException {
        this("");
    }

    /** A database made with these options of {@code CREATE DATABASE}. */
    public PostgresDatabase(String options) throws SQLException {
        administer("CREATE DATABASE " + name + " " + options);
    }

    /** One that orders text and changes its case as Weft does. */
    public static PostgresDatabase inCodePointOrder() throws SQLException {
        return new PostgresDatabase("TEMPLATE template0 ENCODING 'UTF8' LC_COLLATE 'C' LC_CTYPE 'C.UTF-8'");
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

    /** A superuser's connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return connect(name);
    }

    public void execute(String sql) throws SQLException {
        execute(name, sql);
    }

    @Override
    public void close() throws SQLException {
        administer("DROP DATABASE " + name + " WITH (FORCE)");
    }

    private void administer(String sql) throws SQLException {
        execute(server.url().getPath().substring(1), sql);
    }

    private void execute(String database, String sql) throws SQLException {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private Connection connect(String database) throws SQLException {
        String address = server.url().getRawAuthority().replaceFirst(".*@", "");
        return DriverManager.getConnection(
                "jdbc:postgresql://" + address + "/" + database, server.user(), server.password());
    }
}
