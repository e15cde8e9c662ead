package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Times the five queries of DQ2S on some number of orders, a million unless given, and on ten times as many. */
public final class QualityBenchmark {
    private static final int RUNS = 3;

    /** Each pattern of the data repeats within so many rows, so the mean scores are known. */
    private static final int PERIOD = 20;

    private static final String COMPLETENESS = "COMPLETENESS(email, phone, quantity)";
    private static final String TIMELINESS = "TIMELINESS(status)";
    private static final String ACCURACY = "ACCURACY(shipped > submitted)";
    private static final double MEAN_COMPLETENESS = 1 - (0.1 + 0.2 + 0.25) / 3;
    private static final double MEAN_TIMELINESS = 0.55;
    private static final double MEAN_ACCURACY = 0.75;

    /** The mean is that of the sum of a row's scores. */
    private record Query(String name, String sql, double mean) {}

    private static final List<Query> QUERIES = List.of(
            new Query("C", "SELECT id, " + COMPLETENESS + " FROM f.details", MEAN_COMPLETENESS),
            new Query("T", "SELECT id, " + TIMELINESS + " FROM f.orders", MEAN_TIMELINESS),
            new Query("A", "SELECT id, " + ACCURACY + " FROM f.details", MEAN_ACCURACY),
            new Query("T+C", both(COMPLETENESS), MEAN_TIMELINESS + MEAN_COMPLETENESS),
            new Query("T+A", both(ACCURACY), MEAN_TIMELINESS + MEAN_ACCURACY));

    private static final String SETTINGS = """
            sources:
              f:
                location: files
                tables:
                  details:
                    missing: {quantity: [0]}
                  orders:
                    timeliness: {from: log, on: {status_id: id}, updated: changed, expires: expires, delivered: 2026-01-11}
            """;

    private QualityBenchmark() {}

    private static String both(String measure) {
        return "SELECT id, " + TIMELINESS + ", " + measure + " FROM f.orders JOIN f.details USING (id)";
    }

    public static void main(String[] arguments) throws Exception {
        long few = (arguments.length > 0 ? Long.parseLong(arguments[0]) : 1_000_000) / PERIOD * PERIOD;
        double[] small = seconds(few);
        double[] large = seconds(10 * few);
        System.out.printf(
                Locale.ROOT,
                "| query | %,d rows, s | million rows/s | %,d rows, s | million rows/s | ratio |%n",
                few,
                10 * few);
        for (int at = 0; at < small.length; at++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %.1f | %.2f | %.1f | %.1f |%n",
                    QUERIES.get(at).name(),
                    small[at],
                    few / small[at] / 1e6,
                    large[at],
                    10 * few / large[at] / 1e6,
                    large[at] / small[at]);
        }
    }

    private static double[] seconds(long rows) throws Exception {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            Path files = Files.createDirectory(scratch.folder().resolve("files"));
            Files.writeString(scratch.folder().resolve("weft.yaml"), SETTINGS);
            write(weft, files.resolve("orders.parquet"), rows, """
                    i AS id, CASE i % 3 WHEN 0 THEN 'Pending' ELSE 'Shipped' END AS status, 7 * i AS status_id""");
            write(weft, files.resolve("log.parquet"), rows, """
                    7 * i AS id, DATE '2026-01-11' - i % 10 AS changed, DATE '2026-01-21' - i % 10 AS expires""");
            write(weft, files.resolve("details.parquet"), rows, """
                    i AS id, CASE i % 10 WHEN 0 THEN 'N/A' ELSE 'user' || i || '@example.com' END AS email,
                    CASE i % 10 WHEN 1 THEN ' ' WHEN 2 THEN NULL ELSE '555 ' || i END AS phone, i % 4 AS quantity,
                    DATE '2026-01-01' + i % 7 AS submitted, DATE '2026-01-01' + i % 7 + i % 4 AS shipped""");
            double[] seconds = new double[QUERIES.size()];
            for (int at = 0; at < seconds.length; at++) {
                Query query = QUERIES.get(at);
                seconds[at] = Timing.warmSeconds(RUNS, () -> check(weft, query, rows));
            }
            return seconds;
        }
    }

    private static void write(Weft weft, Path file, long rows, String columns) {
        String numbers = "(SELECT " + PERIOD + " * a + b AS i FROM generate_series(0, " + (rows / PERIOD - 1)
                + ") a, generate_series(0, " + (PERIOD - 1) + ") b) numbers";
        try (Result result = weft.sql("SELECT " + columns + " FROM " + numbers, new Cancellation())) {
            weft.export(result, file, FileFormat.PARQUET, new Cancellation());
        }
    }

    /** Reads every row. */
    private static void check(Weft weft, Query query, long rows) {
        long count = 0;
        double sum = 0;
        try (Result result = weft.sql(query.sql(), new Cancellation())) {
            int width = result.fields().size();
            for (; result.next(); count++) {
                for (int column = 1; column < width; column++) {
                    sum += (Double) Objects.requireNonNull(result.get(column));
                }
            }
        }
        if (count != rows || Math.abs(sum / count - query.mean()) > 1e-6) {
            throw new IllegalStateException(query + " gave " + count + " rows with a mean of " + sum / count);
        }
    }
}
