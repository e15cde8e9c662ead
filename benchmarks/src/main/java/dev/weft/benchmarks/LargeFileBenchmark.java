package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Repeated queries on one large CSV file, against DuckDB's own {@code read_csv}; then the same rows as Parquet. */
public final class LargeFileBenchmark {
    private static final long DEFAULT_ROWS = 10_000_000;
    private static final int RUNS = 3;
    private static final double MEGABYTE = 1e6;

    /** Hashes stand in for chance, so that the file is the same each time. */
    private static final String ROWS = """
            SELECT i AS id, CAST(hash(i, 1) % 200000 AS BIGINT) AS customer, DATE '2015-01-01' + CAST(hash(i, 2) % 3650 AS INTEGER) AS day,
              ['north', 'south', 'east', 'west'][CAST(hash(i, 3) % 4 AS INTEGER) + 1] AS region, CAST(hash(i, 4) % 50 AS BIGINT) AS quantity,
              CAST(hash(i, 5) % 1000000 / 100 AS DECIMAL(10, 2)) AS price,
              TIMESTAMP '2024-01-01' + to_seconds(CAST(hash(i, 6) % 30000000 AS BIGINT)) AS seen,
              'note, ' || md5(CAST(i AS VARCHAR)) AS note
            FROM range($rows) AS numbers(i)
            """;

    private record Query(String name, String sql) {}

    private static final List<Query> QUERIES = List.of(
            new Query("count", "SELECT count(*) FROM $t"),
            new Query(
                    "filter and group",
                    "SELECT region, count(*), sum(quantity) FROM $t WHERE day >= DATE '2020-01-01' GROUP BY region ORDER BY region"),
            new Query("search in text", "SELECT count(*) FROM $t WHERE note LIKE '%abc%'"),
            new Query(
                    "top ten of many groups",
                    "SELECT customer, sum(quantity) AS q FROM $t GROUP BY customer ORDER BY q DESC, customer LIMIT 10"),
            new Query(
                    "all columns",
                    "SELECT max(id), max(customer), max(day), max(region), max(quantity), count(price), count(DISTINCT CAST(seen AS DATE)), max(note) FROM $t"));

    private LargeFileBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : DEFAULT_ROWS;
        try (Scratch scratch = new Scratch();
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                Weft weft = Weft.open(scratch.folder())) {
            Path lake = Files.createDirectory(scratch.folder().resolve("lake"));
            Path text = lake.resolve("text.csv");
            Path parquet = lake.resolve("columns.parquet");
            for (Path file : List.of(text, parquet)) {
                statement.execute("COPY (" + ROWS.replace("$rows", Long.toString(rows)) + ") TO '" + file + "'");
            }
            weft.add("lake", lake.toString(), new Cancellation()).close();
            double first = Timing.seconds(() -> answer(weft, "SELECT count(*) FROM lake.text"));
            System.out.printf(
                    Locale.ROOT,
                    "%,d rows, %,.0f MB. First query: %.1f s. Cache: %,.0f MB.%n",
                    rows,
                    Files.size(text) / MEGABYTE,
                    first,
                    size(scratch.folder().resolve(".weft")) / MEGABYTE);
            for (Query query : QUERIES) {
                System.out.println("| " + query.name()
                        + compare(weft, statement, query.sql(), "lake.text", "read_csv('" + text + "')", rows)
                        + compare(weft, statement, query.sql(), "lake.columns", "read_parquet('" + parquet + "')", rows)
                        + " |");
            }
        }
    }

    private static String compare(Weft weft, Statement duckDb, String query, String table, String function, long rows)
            throws Exception {
        Set<List<String>> answers = new HashSet<>();
        double own = Timing.warmSeconds(RUNS, () -> answers.add(answer(weft, query.replace("$t", table))));
        double theirs = Timing.warmSeconds(RUNS, () -> answers.add(answer(duckDb, query.replace("$t", function))));
        if (answers.size() != 1) {
            throw new IllegalStateException("The answers to " + query + " differ: " + answers);
        }
        return String.format(Locale.ROOT, " | %.3f | %.3f | %.2f | %,.0f", own, theirs, own / theirs, rows / own / 1e6);
    }

    private static List<String> answer(Weft weft, String sql) {
        return weft.sql(sql, new Cancellation()).toList().stream()
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList();
    }

    private static List<String> answer(Statement duckDb, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = duckDb.executeQuery(sql)) {
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(rows.getString(column));
                }
            }
        }
        return values;
    }

    private static long size(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
