package dev.weft.benchmarks.differential;

import com.google.common.base.Splitter;
import dev.weft.benchmarks.TrinoServer;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Catalogs on a Trino over the databases of other servers. Closing drops them. */
final class Catalogs implements AutoCloseable {
    private final TrinoServer trino;
    private final List<String> names = new ArrayList<>();

    Catalogs(URI trino) {
        this.trino = new TrinoServer(trino);
    }

    /** The catalog is named like the database. */
    void add(URI server, String database) throws SQLException {
        List<String> login = Splitter.on(':').limit(2).splitToList(server.getUserInfo());
        boolean isPostgres = server.getScheme().equals("postgresql");
        trino.run("""
                CREATE CATALOG %s USING %s WITH ("connection-url" = 'jdbc:%s://%s:%d/%s', "connection-user" = '%s',
                "connection-password" = '%s'%s)""".formatted(
                        database,
                        server.getScheme(),
                        server.getScheme(),
                        server.getHost(),
                        server.getPort(),
                        isPostgres ? database : "",
                        login.get(0),
                        login.get(1),
                        isPostgres ? ", \"postgresql.array-mapping\" = 'AS_ARRAY'" : ""));
        names.add(database);
    }

    @Override
    public void close() throws SQLException {
        for (String name : names) {
            trino.run("DROP CATALOG " + name);
        }
    }
}
