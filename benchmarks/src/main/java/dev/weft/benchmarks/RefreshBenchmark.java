package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** Refreshes a join of a million rows after 100 corrections, and after 100 changes at the source, against a rebuild. */
public final class RefreshBenchmark {
    private static final int RUNS = 3;
    private static final int CHANGES = 100;
    private static final Cancellation RUNNING = new Cancellation();

    private static final String QUERY = """
            SELECT o.id, o.day, o.total, o.status, c.name, c.city
            FROM shop.orders o JOIN crm.customers c ON o.customer = c.id""";

    private final Path folder;
    private final Statement duckDb;
    private final Weft weft;

    private RefreshBenchmark(Path folder, Statement duckDb, Weft weft) {
        this.folder = folder;
        this.duckDb = duckDb;
        this.weft = weft;
    }

    /** The arguments name the stores to run, or else all are. */
    public static void main(String[] arguments) throws Exception {
        for (SalesData.Store store : SalesData.Store.values()) {
            if (arguments.length > 0 && Arrays.stream(arguments).noneMatch(store.name()::equalsIgnoreCase)) {
                continue;
            }
            try (Scratch scratch = new Scratch();
                    Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement duckDb = connection.createStatement();
                    Weft weft = Weft.open(scratch.folder())) {
                new RefreshBenchmark(scratch.folder(), duckDb, weft)
                        .run(new SalesData(store, scratch.folder(), duckDb));
            }
        }
    }

    private void run(SalesData data) throws Exception {
        data.write();
        weft.sql("CREATE MATERIALIZED VIEW sales AS " + QUERY, RUNNING).close();
        correct();

        double corrected = afterEach(this::correctAgain);
        double changed = afterEach(() -> data.raiseTotals(CHANGES));
        double rebuilt = Timing.warmSeconds(RUNS, () -> refresh(true, "rebuilt"));
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %.1f | %.2f | %.1f |%n",
                data.store(),
                rebuilt,
                corrected,
                rebuilt / corrected,
                changed,
                rebuilt / changed);
    }

    /** Half are on each side of the join, spread evenly, and some of those on orders move them to another customer. */
    private void correct() {
        int each = CHANGES / 2;
        for (int at = 0; at < each; at++) {
            String order = String.valueOf(at * (SalesData.ORDERS / each) + 7);
            weft.correct("shop.orders", order, at % 5 == 0 ? "customer" : "total", String.valueOf(2000 + at), RUNNING)
                    .close();
            weft.correct(
                            "crm.customers",
                            String.valueOf(at * (SalesData.CUSTOMERS / each)),
                            "city",
                            "Elsewhere",
                            RUNNING)
                    .close();
        }
    }

    /** Leaves the view as it is built without the corrections, and all of those in force. */
    private void correctAgain() {
        for (int at = 0; at < CHANGES; at++) {
            weft.branches(Progress.NONE, RUNNING).undo(OptionalLong.empty()).close();
        }
        refresh(true, "rebuilt");
        for (int at = 0; at < CHANGES; at++) {
            weft.branches(Progress.NONE, RUNNING).redo(OptionalLong.empty()).close();
        }
    }

    /** The median time of a refresh that follows some work, after one that is not timed. */
    private double afterEach(Timing.Work work) throws Exception {
        double[] times = new double[RUNS + 1];
        for (int run = 0; run <= RUNS; run++) {
            work.run();
            times[run] = Timing.seconds(() -> refresh(false, "updated"));
        }
        SameRows.check(
                duckDb,
                export("SELECT * FROM sales", "stored"),
                export(QUERY, "query"),
                "The refreshed rows are not those of the query.");
        Arrays.sort(times, 1, times.length);
        return times[1 + RUNS / 2];
    }

    private void refresh(boolean full, String expected) {
        List<?> report = weft.views(Progress.NONE, RUNNING)
                .refresh(Optional.empty(), full)
                .report()
                .toList()
                .get(0);
        if (!expected.equals(report.get(1))) {
            throw new IllegalStateException("The view was not " + expected + ": " + report);
        }
    }

    /** Returns the SQL that reads the file. */
    private String export(String query, String name) {
        Path file = folder.resolve(name + ".parquet");
        try (Result result = weft.sql(query, RUNNING)) {
            weft.export(result, file, FileFormat.PARQUET, RUNNING);
        }
        return "FROM '" + file + "'";
    }
}
