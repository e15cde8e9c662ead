package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.List;
import java.util.Locale;

/** Reads a materialized view over PostgreSQL, with the check that it is fresh, against computing it. */
public final class ViewCheckBenchmark {
    private static final String DATABASE = "view_check";
    private static final int RUNS = 7;
    private static final String QUERY =
            "SELECT shop, sum(total) AS total, count(DISTINCT customer) AS customers FROM pg.sales GROUP BY shop";

    private ViewCheckBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1_000_000;
        PostgresServer server = PostgresServer.fromEnvironment();
        server.create(DATABASE);
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            server.run(DATABASE, """
                    CREATE TABLE other (id int);
                    CREATE TABLE sales AS SELECT i AS id, i % 100 AS shop, hashint4(i) % 50000 AS customer,
                      (i % 9973 / 100.0)::numeric(8, 2) AS total FROM generate_series(1, $rows) AS i
                    """.replace("$rows", Long.toString(rows)));
            server.run(DATABASE, "VACUUM ANALYZE");
            weft.add("pg", server.location(DATABASE), new Cancellation()).close();
            weft.sql("CREATE MATERIALIZED VIEW shops AS " + QUERY, new Cancellation())
                    .close();
            print("computed", Timing.warmSeconds(RUNS, () -> read(weft, QUERY)));
            print("stored, on a quiet server", Timing.warmSeconds(RUNS, () -> read(weft, "TABLE shops")));
            print("stored, after a write to another table", Timing.warmSeconds(RUNS, () -> {
                server.run(DATABASE, "INSERT INTO other VALUES (1)");
                read(weft, "TABLE shops");
            }));
        } finally {
            server.drop(DATABASE);
        }
    }

    /** A note would say that the view was not found fresh. */
    private static void read(Weft weft, String query) {
        try (Result result = weft.sql(query, new Cancellation())) {
            List<String> notes = result.notes();
            if (result.toList().size() != 100 || !notes.isEmpty()) {
                throw new IllegalStateException("Not the 100 fresh rows: " + notes);
            }
        }
    }

    private static void print(String what, double seconds) {
        System.out.printf(Locale.ROOT, "%s: %.3f s%n", what, seconds);
    }
}
