package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads a table under ten rules and writes it, against doing so without them. The repaired rows are checked. */
public final class RuleBenchmark {
    private static final int RUNS = 3;

    /** Hashes stand in for chance. */
    private static final String CLEAN = """
            SELECT i AS id, 'name ' || md5(CAST(i AS VARCHAR))[:12] AS name, 'Z' || zip AS zip, 'city ' || zip // 5 AS city,
              'S' || zip // 400 AS state, 'region ' || zip // 4000 AS region, 'A' || zip // 50 AS area,
              'P' || product AS product, 'brand ' || product % 300 AS brand, 'kind ' || product % 40 AS kind,
              CAST(product % 90 + 10 AS BIGINT) AS price, CAST(hash(i, 3) % 50 AS BIGINT) AS quantity
            FROM (SELECT i, hash(i, 1) % ($rows // 50) AS zip, hash(i, 2) % ($rows // 200) AS product FROM range($rows) AS numbers(i))
            """;

    private static final List<String> DAMAGED = List.of("city", "state", "region", "area", "brand", "kind");

    /** Three of the dependencies form a chain, in which each needs the repairs of the last. */
    private static final List<String> RULES = List.of(
            "DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT",
            "DEPENDS (city) -> (state) REPAIR MOST_FREQUENT",
            "DEPENDS (state) -> (region) REPAIR MOST_FREQUENT",
            "DEPENDS (zip) -> (area) REPAIR MOST_FREQUENT",
            "DEPENDS (product) -> (brand) REPAIR MOST_FREQUENT",
            "DEPENDS (product) -> (kind) REPAIR MOST_FREQUENT",
            "DEPENDS (product) -> (price) REPAIR MOST_FREQUENT",
            "CHECK (quantity >= 0) REPAIR SET quantity = -quantity",
            "CHECK (name IS NOT NULL) REPAIR REMOVE",
            "UNIQUE (id) REPAIR RETAIN(1), REMOVE");

    private RuleBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1_000_000;
        try (Scratch scratch = new Scratch();
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                Weft weft = Weft.open(scratch.folder())) {
            Path lake = Files.createDirectory(scratch.folder().resolve("lake"));
            statement.execute("CREATE TABLE clean AS " + CLEAN.replace("$rows", Long.toString(rows)));
            // Each new rule is tried on the whole table, which is not what is timed.
            statement.execute("COPY (" + dirty() + " LIMIT 1000) TO '" + lake.resolve("sales.csv") + "'");
            weft.add("lake", lake.toString(), new Cancellation()).close();
            for (int at = 0; at < RULES.size(); at++) {
                weft.sql("CREATE RULE rule" + at + " ON lake.sales " + RULES.get(at), new Cancellation())
                        .close();
            }
            statement.execute("COPY (" + dirty() + ") TO '" + lake.resolve("sales.csv") + "'");
            for (FileFormat format : List.of(FileFormat.CSV, FileFormat.PARQUET)) {
                Path file = scratch.folder().resolve("out." + format.name().toLowerCase(Locale.ROOT));
                double plain =
                        Timing.warmSeconds(RUNS, () -> write(weft, SqlOptions.DEFAULT.withRaw(true), file, format));
                double ruled = Timing.warmSeconds(RUNS, () -> write(weft, SqlOptions.DEFAULT, file, format));
                SameRows.check(
                        statement, "FROM clean", "FROM '" + file + "'", "The repaired rows are not the clean ones.");
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %.2f | %,.0f | %.2f | %,.0f | %.1f |%n",
                        format,
                        plain,
                        rows / plain,
                        ruled,
                        rows / ruled,
                        ruled / plain);
            }
        }
    }

    /** One cell in a hundred of each repaired column is wrong, and one row in a thousand is there twice. */
    private static String dirty() {
        String damage = DAMAGED.stream()
                .map(column -> "if(hash(id, '$c') % 100 = 0, $c || 'x', $c) AS $c".replace("$c", column))
                .collect(Collectors.joining(", "));
        return "SELECT * REPLACE (" + damage + ", if(hash(id, 4) % 100 = 0, price * 10, price) AS price,"
                + " if(hash(id, 5) % 100 = 0, -quantity, quantity) AS quantity)"
                + " FROM (FROM clean UNION ALL FROM clean WHERE id % 1000 = 0)";
    }

    private static void write(Weft weft, SqlOptions options, Path file, FileFormat format) {
        try (Result result = weft.sql("SELECT * FROM lake.sales", options, new Cancellation())) {
            weft.export(result, file, format, new Cancellation());
        }
    }
}
