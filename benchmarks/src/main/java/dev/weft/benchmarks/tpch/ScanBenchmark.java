package dev.weft.benchmarks.tpch;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.benchmarks.tpch.TpchDatabases.Layout;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Locale;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** How fast all of lineitem moves, against the server's own {@code COPY} read by a client that drops each row. */
public final class ScanBenchmark {
    private static final String SCAN = "SELECT * FROM sales.lineitem";
    private static final int RUNS = 3;

    private ScanBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        TpchDatabases.load(server, 1);
        try (Connection connection = server.connect("sales");
                Scratch scratch = new Scratch();
                Weft weft = TpchDatabases.workspace(scratch.folder(), server, Layout.THREE_DATABASES)) {
            CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
            long rows = Long.parseLong(Answers.of(connection, "SELECT count(*) FROM lineitem")
                    .get(0)
                    .get(0));
            double limit = Double.MAX_VALUE;
            for (String format : List.of("text", "binary")) {
                String sql = "COPY lineitem TO STDOUT (FORMAT " + format + ")";
                double seconds = Timing.warmSeconds(RUNS, () -> copy.copyOut(sql, OutputStream.nullOutputStream()));
                limit = Math.min(limit, seconds);
                report("COPY to nowhere, " + format, rows, seconds, seconds);
            }
            report("Weft, rows through the API", rows, Timing.warmSeconds(RUNS, () -> drain(weft, rows)), limit);
            for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.CSV)) {
                Path file = scratch.folder().resolve("lineitem");
                Timing.Work export =
                        () -> weft.export(weft.sql(SCAN, new Cancellation()), file, format, new Cancellation());
                report("Weft, to a " + format + " file", rows, Timing.warmSeconds(1, export), limit);
            }
        }
    }

    private static void drain(Weft weft, long expected) {
        long rows = 0;
        try (Result result = weft.sql(SCAN, new Cancellation())) {
            while (result.next()) {
                rows++;
            }
        }
        if (rows != expected) {
            throw new IllegalStateException(rows + " rows came, of " + expected);
        }
    }

    private static void report(String what, long rows, double seconds, double limit) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f million rows/s | %.0f%% |%n",
                what,
                rows / seconds / 1e6,
                100 * limit / seconds);
    }
}
