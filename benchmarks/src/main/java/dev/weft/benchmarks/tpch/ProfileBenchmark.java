package dev.weft.benchmarks.tpch;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.Weft;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Times a first {@code profile} of TPC-H as Parquet against DuckDB's {@code SUMMARIZE} of the same files. It takes the
 * scale, 1 by default, and then a folder in which to keep the files for later runs at that scale.
 */
public final class ProfileBenchmark {
    private static final String SCORING = "Scoring cells";

    private ProfileBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        double scale = arguments.length > 0 ? Double.parseDouble(arguments[0]) : 1;
        try (Scratch scratch = new Scratch()) {
            Path data = Files.createDirectories(
                    (arguments.length > 1 ? Path.of(arguments[1]) : scratch.folder()).resolve("tpch-" + scale));
            long[] rows = {0};
            double summarize;
            try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = duckDb.createStatement()) {
                for (TpchTable<?> table : TpchTable.getTables()) {
                    write(statement, table, scale, data, scratch.folder().resolve("rows.txt"));
                }
                summarize = Timing.seconds(() -> rows[0] = summarize(statement, data));
            }
            System.out.printf(
                    Locale.ROOT,
                    "Scale %s, %,d rows, heap limit %d MB.%n",
                    scale,
                    rows[0],
                    Runtime.getRuntime().maxMemory() >> 20);
            print("DuckDB's SUMMARIZE", summarize, rows[0], summarize);
            profile(Files.createDirectories(scratch.folder().resolve("workspace")), data, rows[0], summarize);
        }
    }

    private static void profile(Path workspace, Path data, long rows, double summarize) {
        long start = System.nanoTime();
        Stages stages = new Stages(
                () -> print("profiles, index and links", (System.nanoTime() - start) / 1e9, rows, summarize));
        try (Weft weft = Weft.open(workspace)) {
            weft.add("tpch", data.toAbsolutePath().toString(), new Cancellation())
                    .close();
            weft.profile(List.of(), false, stages, new Cancellation()).close();
            stages.end();
        }
    }

    /** Prints what each stage took. */
    private static final class Stages implements Progress {
        private final Runnable onScoring;
        private String stage = "Starting";
        private long since = System.nanoTime();
        private Duration cpuBefore = Timing.processorTime();

        Stages(Runnable onScoring) {
            this.onScoring = onScoring;
        }

        @Override
        public synchronized void update(String current, long done, long total) {
            if (!current.equals(stage)) {
                end();
                stage = current;
                if (current.equals(SCORING)) {
                    onScoring.run();
                }
            }
        }

        synchronized void end() {
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.1f s, %.1f s of CPU%n",
                    stage,
                    (System.nanoTime() - since) / 1e9,
                    Timing.processorTime().minus(cpuBefore).toMillis() / 1e3);
            since = System.nanoTime();
            cpuBefore = Timing.processorTime();
        }
    }

    private static void print(String what, double seconds, long rows, double summarize) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s | %,.0f rows/s | %.2f |%n",
                what,
                seconds,
                (double) rows / seconds,
                seconds / summarize);
    }

    /** Returns the number of rows in all tables. */
    private static long summarize(Statement statement, Path data) throws SQLException {
        long rows = 0;
        for (TpchTable<?> table : TpchTable.getTables()) {
            try (ResultSet summary = statement.executeQuery("SUMMARIZE SELECT * FROM " + quoted(file(data, table)))) {
                summary.next();
                rows += summary.getLong("count");
            }
        }
        return rows;
    }

    private static <E extends TpchEntity> void write(
            Statement statement, TpchTable<E> table, double scale, Path data, Path text)
            throws IOException, SQLException {
        if (Files.exists(file(data, table))) {
            return;
        }
        try (Writer out = Files.newBufferedWriter(text)) {
            for (E row : table.createGenerator(scale, 1, 1)) {
                String line = row.toLine();
                out.write(line.substring(0, line.length() - 1) + "\n");
            }
        }
        String columns = table.getColumns().stream()
                .map(column -> "'" + column.getColumnName() + "': '" + TpchDatabases.type(column) + "'")
                .collect(Collectors.joining(", "));
        statement.execute("COPY (FROM read_csv(" + quoted(text) + ", delim = '|', header = false, auto_detect = false,"
                + " columns = {" + columns + "})) TO " + quoted(file(data, table)));
        Files.delete(text);
    }

    private static Path file(Path data, TpchTable<?> table) {
        return data.resolve(table.getTableName() + ".parquet");
    }

    private static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
