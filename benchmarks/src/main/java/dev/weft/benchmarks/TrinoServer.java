package dev.weft.benchmarks;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The cluster that {@code scripts/servers} started. */
public record TrinoServer(URI url) {
    public static TrinoServer fromEnvironment() {
        return new TrinoServer(
                URI.create(requireNonNull(System.getenv("WEFT_TEST_TRINO"), "Run this through scripts/benchmark")));
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:trino://" + url.getHost() + ":" + url.getPort(), url.getUserInfo(), null);
    }

    /** Makes a database a catalog of the same name. */
    public void addCatalog(String database, PostgresServer server) throws SQLException {
        run("CREATE CATALOG IF NOT EXISTS " + database + " USING postgresql WITH (\"connection-url\" = '"
                + server.jdbcUrl(database) + "', \"connection-user\" = '" + server.user()
                + "', \"connection-password\" = '" + server.password() + "')");
    }

    public void run(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
