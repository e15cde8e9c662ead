package dev.weft.integration.servers;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A new catalog on the test cluster, dropped on closing. Without a cluster, making one skips the test. */
public final class TrinoTestCatalog implements AutoCloseable {
    private final TestServer server = TestServer.named("WEFT_TEST_TRINO");
    private final String name = TestServer.freshName();

    public TrinoTestCatalog(String connector, Map<String, String> properties) throws SQLException {
        String settings = properties.entrySet().stream()
                .map(each -> '"' + each.getKey() + "\" = '" + each.getValue().replace("'", "''") + "'")
                .collect(joining(", ", " WITH (", ")"));
        execute("CREATE CATALOG " + name + " USING " + connector + (properties.isEmpty() ? "" : settings));
    }

    /** It has the empty schema {@code default}. */
    public static TrinoTestCatalog memory() throws SQLException {
        return new TrinoTestCatalog("memory", Map.of());
    }

    /** Its files lie in this folder, where {@code local:///} leads. It has no schema yet. */
    public static TrinoTestCatalog hive(Path folder) throws SQLException {
        return new TrinoTestCatalog(
                "hive",
                Map.of(
                        "hive.metastore", "file",
                        "hive.metastore.catalog.dir", "local:///meta",
                        "fs.native-local.enabled", "true",
                        "local.location", folder.toString()));
    }

    /** A catalog over the PostgreSQL, MariaDB or MongoDB at a test database's location. */
    public static TrinoTestCatalog over(String location) throws SQLException {
        TestServer store = new TestServer(URI.create(location));
        URI url = store.url();
        if (url.getScheme().equals("mongodb")) {
            return new TrinoTestCatalog("mongodb", Map.of("mongodb.connection-url", location));
        }
        String database = url.getScheme().equals("postgresql") ? url.getPath() : "";
        return new TrinoTestCatalog(
                url.getScheme(),
                Map.of(
                        "connection-url",
                        "jdbc:" + url.getScheme() + "://" + url.getHost() + ":" + url.getPort() + database,
                        "connection-user",
                        store.user(),
                        "connection-password",
                        store.password()));
    }

    public String name() {
        return name;
    }

    /** What a user would give {@code weft add}. */
    public String location() {
        return server.location(name);
    }

    /** What a user would give {@code --engine}. */
    public String cluster() {
        return server.url().toString();
    }

    /** Runs statements, in which a table without a schema is one of this catalog's {@code default}. */
    public void execute(String... statements) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.executeUpdate(sql);
            }
        }
    }

    /** The first column of a query's rows. */
    public List<String> values(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    /** The ids of the unfinished queries that Weft sent for rows of this catalog. */
    public List<String> runningQueries() throws SQLException {
        return values("SELECT query_id FROM system.runtime.queries WHERE source = 'weft' AND state = 'RUNNING'"
                + " AND query LIKE '%" + name + "%' AND query NOT LIKE 'SHOW%'"
                + " AND NOT regexp_like(query, 'information_schema|table_comments')");
    }

    /** The rows that the cluster has sent Weft for queries that name this catalog, by its own count. */
    public long rowsFetched() throws SQLException, IOException {
        long rows = 0;
        for (String id : values(
                "SELECT query_id FROM system.runtime.queries WHERE source = 'weft' AND query LIKE '%" + name + "%'")) {
            URLConnection details = URI.create("http://" + server.url().getHost() + ":"
                            + server.url().getPort() + "/v1/query/" + id)
                    .toURL()
                    .openConnection();
            details.setRequestProperty("X-Trino-User", server.url().getUserInfo());
            try (InputStream json = details.getInputStream()) {
                rows += new ObjectMapper()
                        .readTree(json)
                        .required("queryStats")
                        .required("outputPositions")
                        .asLong();
            }
        }
        return rows;
    }

    public void killQueries() throws SQLException {
        for (String id : runningQueries()) {
            execute("CALL system.runtime.kill_query('" + id + "', 'the test is over')");
        }
    }

    private Connection connect() throws SQLException {
        URI url = server.url();
        return DriverManager.getConnection(
                "jdbc:trino://" + url.getHost() + ":" + url.getPort() + "/" + name + "/default?timezone=UTC",
                url.getUserInfo(),
                null);
    }

    @Override
    public void close() throws SQLException {
        execute("DROP CATALOG " + name);
    }
}
