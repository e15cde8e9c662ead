package dev.weft.benchmarks.engines;

import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.TrinoServer;
import dev.weft.benchmarks.cleaning.RepeatedPeople;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;

/** Generated PostgreSQL databases, each also a catalog on the cluster, which are dropped on closing. */
final class Trade implements AutoCloseable {
    static final int ORDERS_A_PERSON = 4;
    static final int ROWS_OF_A_SMALL_TABLE = 2_000;

    /** One status in 200 is misspelt, and one amount in 500 a thousand times too large. */
    private static final String ORDERS = """
            CREATE TABLE %1$s (id int PRIMARY KEY, person_id int, day date, amount numeric(12, 2), status text);
            SELECT setseed(0.5);
            INSERT INTO %1$s SELECT id, floor(random() * %3$s), DATE '2022-01-01' + floor(random() * 1000)::int,
              (20 + random() * 200) * CASE WHEN random() < 0.002 THEN 1000 ELSE 1 END,
              overlay((ARRAY['ordered', 'shipped', 'delivered', 'returned'])[1 + floor(random() * 4)]
                PLACING '' FROM 3 FOR (random() < 0.005)::int)
            FROM generate_series(1, %2$s) id""";

    private final PostgresServer server;
    private final TrinoServer trino;
    private final List<String> databases = new ArrayList<>();

    Trade(PostgresServer server, TrinoServer trino) {
        this.server = server;
        this.trino = trino;
    }

    /** The database {@code f}, with {@code people}, and {@code shop}, with their {@code orders}. */
    void loadLarge(int people) throws IOException, SQLException {
        create("f");
        server.run("f", "CREATE TABLE people (id int PRIMARY KEY, given text, family text, street text, zip int)");
        try (Scratch scratch = new Scratch();
                Connection connection = server.connect("f")) {
            Path file = scratch.folder().resolve("people.csv");
            RepeatedPeople.write(file, people);
            try (Reader rows = Files.newBufferedReader(file)) {
                connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY people FROM STDIN CSV HEADER", rows);
            }
        }
        create("shop");
        server.run("shop", ORDERS.formatted("orders", ORDERS_A_PERSON * people, people));
        settle();
    }

    /** The database {@code branches}, with so many small tables of orders. */
    void loadSmall(int tables) throws SQLException {
        create("branches");
        for (int table = 1; table <= tables; table++) {
            server.run("branches", ORDERS.formatted("orders_" + table, ROWS_OF_A_SMALL_TABLE, 100 * table));
        }
        settle();
    }

    List<String> databases() {
        return databases;
    }

    private void create(String database) throws SQLException {
        server.create(database);
        databases.add(database);
        trino.addCatalog(database, server);
    }

    /** So that the server does not vacuum while it is timed. */
    private void settle() throws SQLException {
        for (String database : databases) {
            server.run(database, "VACUUM ANALYZE");
        }
    }

    @Override
    public void close() throws SQLException {
        for (String database : databases) {
            trino.run("DROP CATALOG " + database);
            server.drop(database);
        }
    }
}
