package dev.weft.benchmarks.tpch;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.benchmarks.tpch.TpchDatabases.Layout;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What asking for cleanliness adds to TPC-H Q3, Q5 and Q10 over three databases, with 1% of the cells of customer and
 * orders damaged. The scores are stored beforehand. The argument is the scale, 1 by default.
 */
public final class CleanlinessBenchmark {
    private static final Layout LAYOUT = Layout.THREE_DATABASES;
    private static final int RUNS = 5;

    private CleanlinessBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        if (TpchDatabases.load(server, arguments.length > 0 ? Double.parseDouble(arguments[0]) : 1)) {
            damage(server, TpchTable.CUSTOMER);
            damage(server, TpchTable.ORDERS);
        }
        try (Scratch scratch = new Scratch();
                Weft weft = TpchDatabases.workspace(scratch.folder(), server, LAYOUT)) {
            System.err.println("Profiling and scoring");
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            System.out.println("| query | plain, s | with `CLEANLINESS(*)`, s | times | after a write elsewhere, times"
                    + " | `--quality`, times |\n| --- | --- | --- | --- | --- | --- |");
            for (int query : List.of(3, 5, 10)) {
                report(weft, server, query);
            }
        }
    }

    /** The first column is the row's key and stays whole, so the others make up for it. */
    private static void damage(PostgresServer server, TpchTable<?> table) throws SQLException {
        List<? extends TpchColumn<?>> columns = table.getColumns();
        double share = 0.01 * columns.size() / (columns.size() - 1);
        String changes = columns.stream()
                .skip(1)
                .map(column -> column.getColumnName() + " = CASE WHEN random() < " + share + " THEN " + damaged(column)
                        + " ELSE " + column.getColumnName() + " END")
                .collect(Collectors.joining(", "));
        String database = LAYOUT.databaseOf(table.getTableName());
        server.run(database, "SELECT setseed(0.5); UPDATE " + table.getTableName() + " SET " + changes);
        server.run(database, "VACUUM FULL " + table.getTableName());
        server.run(database, "VACUUM (FREEZE, ANALYZE) " + table.getTableName());
    }

    /** A key that leads nowhere, a slipped decimal point, another century, or a letter dropped. */
    private static String damaged(TpchColumn<?> column) {
        String name = column.getColumnName();
        return switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> name + " + 10000000 + (random() * 1000000)::int";
            case DOUBLE -> name + " * 1000";
            case DATE -> "(" + name + " - interval '100 years')::date";
            case VARCHAR ->
                "overlay(" + name + " placing '' from 1 + floor(random() * length(" + name + "))::int for 1)";
        };
    }

    private static void report(Weft weft, PostgresServer server, int query) throws Exception {
        String plain = TpchQueries.text(query, LAYOUT);
        String asking = plain.replaceFirst("(?i)\\sFROM\\s", ", CLEANLINESS(*) FROM ");
        checkSameRows(weft, plain, asking);
        double alone = Timing.warmSeconds(RUNS, () -> run(weft, plain));
        double asked = Timing.warmSeconds(RUNS, () -> run(weft, asking));
        double busy = Timing.warmSeconds(RUNS, () -> {
            server.run("postgres", "SELECT txid_current()");
            run(weft, asking);
        });
        double marked = Timing.warmSeconds(
                1,
                () -> weft.quality(plain, SqlOptions.DEFAULT, new Cancellation())
                        .toList());
        System.out.printf(
                Locale.ROOT,
                "| %d | %.2f | %.2f | %.2f | %.2f | %.1f |%n",
                query,
                alone,
                asked,
                asked / alone,
                busy / alone,
                marked / alone);
    }

    /** This also warms both up. */
    private static void checkSameRows(Weft weft, String plain, String asking) {
        for (int pass = 0; pass < RUNS; pass++) {
            List<?> asked = run(weft, asking).stream()
                    .map(row -> row.subList(0, row.size() - 1))
                    .toList();
            if (!asked.equals(run(weft, plain))) {
                throw new IllegalStateException("Asking changed the rows of " + plain);
            }
        }
    }

    private static List<? extends List<?>> run(Weft weft, String query) {
        return weft.sql(query, new Cancellation()).toList();
    }
}
