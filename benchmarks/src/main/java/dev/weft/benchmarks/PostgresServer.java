package dev.weft.benchmarks;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The server that {@code scripts/servers} started. */
public record PostgresServer(URI url) {
    public static PostgresServer fromEnvironment() {
        return new PostgresServer(URI.create(
                requireNonNull(System.getenv("WEFT_TEST_POSTGRESQL"), "Run this through scripts/benchmark")));
    }

    /** A database's location, for {@code weft add}. */
    public String location(String database) {
        return url.resolve("/" + database).toString();
    }

    String jdbcUrl(String database) {
        return "jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + "/" + database;
    }

    String user() {
        return url.getUserInfo().substring(0, url.getUserInfo().indexOf(':'));
    }

    String password() {
        return url.getUserInfo().substring(user().length() + 1);
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(database), user(), password());
    }

    public void run(String database, String sql) throws SQLException {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public void create(String database) throws SQLException {
        run("postgres", "CREATE DATABASE " + database);
    }

    public void drop(String database) throws SQLException {
        run("postgres", "DROP DATABASE " + database + " WITH (FORCE)");
    }

    public boolean has(String database) throws SQLException {
        try (Connection connection = connect("postgres");
                PreparedStatement statement =
                        connection.prepareStatement("SELECT FROM pg_database WHERE datname = ?")) {
            statement.setString(1, database);
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next();
            }
        }
    }
}
