package dev.weft.benchmarks.tpch;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.benchmarks.tpch.TpchDatabases.Layout;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Locale;

/**
 * Scale 1 with the engine held to 512 MB, in the 512 MB heap that {@code scripts/benchmark} gives it. In the last two
 * tasks the engine must join and sort more than it can hold.
 */
public final class MemoryBenchmark {
    private static final String JOIN = "SELECT * FROM sales.lineitem JOIN orders.orders ON l_orderkey = o_orderkey";

    private MemoryBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        TpchDatabases.load(server, 1);
        Layout layout = Layout.LINEITEM_AND_ORDERS_APART;
        try (Scratch scratch = new Scratch();
                Connection everything = server.connect(TpchDatabases.EVERYTHING)) {
            Files.writeString(scratch.folder().resolve("weft.yaml"), "settings:\n  memory_limit: 512MB\n");
            try (Weft weft = TpchDatabases.workspace(scratch.folder(), server, layout)) {
                double queries = 0;
                for (int query : TpchQueries.NUMBERS) {
                    List<List<String>> expected = Answers.of(everything, TpchQueries.text(query));
                    queries += Timing.seconds(() -> check(weft, TpchQueries.text(query, layout), expected));
                }
                System.out.printf(Locale.ROOT, "| the 22 queries, with right answers | %.0f s |%n", queries);
                export(weft, scratch, "all columns of lineitem joined to orders", JOIN);
                export(weft, scratch, "the same, sorted", JOIN + " ORDER BY o_totalprice, l_extendedprice");
            }
        }
        System.out.println("Heap limit " + (Runtime.getRuntime().maxMemory() >> 20) + " MB. "
                + Files.readAllLines(Path.of("/proc/self/status")).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .findFirst()
                        .orElse(""));
    }

    private static void check(Weft weft, String sql, List<List<String>> expected) {
        List<List<String>> found = weft.sql(sql, new Cancellation()).toList().stream()
                .map(row -> row.stream().map(String::valueOf).toList())
                .toList();
        if (!Answers.agree(expected, found, false)) {
            throw new IllegalStateException("Another answer to " + sql);
        }
    }

    private static void export(Weft weft, Scratch scratch, String what, String sql) {
        Path file = scratch.folder().resolve("result.csv");
        long start = System.nanoTime();
        long rows = weft.export(weft.sql(sql, new Cancellation()), file, FileFormat.CSV, new Cancellation());
        System.out.printf(
                Locale.ROOT,
                "| %s: %,d rows, %,d MB of CSV | %.0f s |%n",
                what,
                rows,
                file.toFile().length() >> 20,
                (System.nanoTime() - start) / 1e9);
    }
}
