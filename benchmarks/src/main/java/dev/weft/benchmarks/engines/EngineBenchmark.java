package dev.weft.benchmarks.engines;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.benchmarks.TrinoServer;
import dev.weft.benchmarks.cleaning.RepeatedPeople;
import dev.weft.mediator.EngineChoice;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * A profile, a join with cleanliness and a duplicate removal, locally and on a cluster, at two sizes ten times apart;
 * then a profile of few and of many small tables. It fails if the engines' answers differ.
 */
public final class EngineBenchmark {
    private static final String SCRATCH = "benchmark_scratch";
    private static final int FEW_TABLES = 3;
    private static final String JOIN = """
            SELECT zip % 100, count(*), sum(amount), round(CAST(avg(clean) AS numeric), 6)
            FROM (SELECT p.zip, o.amount, CLEANLINESS(p.family) * CLEANLINESS(o.amount) AS clean
                  FROM f.people p JOIN shop.orders o ON o.person_id = p.id) sold
            GROUP BY 1 ORDER BY 1""";
    private static final String DISTINCT_PEOPLE =
            "SELECT count(*), sum(length(given || family || coalesce(street, ''))), sum(zip) FROM people";

    private final PostgresServer server = PostgresServer.fromEnvironment();
    private final TrinoServer trino = TrinoServer.fromEnvironment();

    /** @param processor the seconds of processor time in this process, which no worker can take over */
    private record Run(double seconds, double processor, String answer) {}

    /** Some pieces of work, by name, on a new workspace. */
    private interface Workload {
        Map<String, Run> on(Weft weft) throws Exception;
    }

    private EngineBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        int people = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 25_000;
        EngineBenchmark benchmark = new EngineBenchmark();
        benchmark.trino.run("CREATE CATALOG IF NOT EXISTS " + SCRATCH
                + " USING memory WITH (\"memory.max-data-per-node\" = '1GB')");
        System.out.println("To warm up:");
        benchmark.largeTables(people);
        System.out.println("| work | rows | local, s | rows/s | Weft's CPU, s | cluster, s | rows/s | Weft's CPU, s |");
        benchmark.largeTables(people);
        benchmark.largeTables(10 * people);
        benchmark.smallTables(FEW_TABLES);
        benchmark.smallTables(10 * FEW_TABLES);
    }

    private void largeTables(int people) throws Exception {
        try (Trade trade = new Trade(server, trino)) {
            trade.loadLarge(people);
            long rows = (1L + Trade.ORDERS_A_PERSON) * people;
            compare(trade, work -> work.equals("duplicate removal") ? people : rows, weft -> {
                Map<String, Run> runs = new LinkedHashMap<>();
                runs.put("profile", profile(weft));
                runs.put("join with cleanliness", time(() -> weft.sql(JOIN, new Cancellation())));
                for (String declaration : List.of(RepeatedPeople.MATCH, RepeatedPeople.FUSION)) {
                    weft.on(EngineChoice.LOCAL)
                            .sql(declaration, new Cancellation())
                            .close();
                }
                runs.put("duplicate removal", time(() -> weft.sql(DISTINCT_PEOPLE, new Cancellation())));
                return runs;
            });
        }
    }

    private void smallTables(int tables) throws Exception {
        try (Trade trade = new Trade(server, trino)) {
            trade.loadSmall(tables);
            compare(
                    trade,
                    work -> (long) tables * Trade.ROWS_OF_A_SMALL_TABLE,
                    weft -> Map.of("profile of " + tables + " tables", profile(weft)));
        }
    }

    private void compare(Trade trade, ToLongFunction<String> rows, Workload workload) throws Exception {
        Map<String, Run> local = run(trade, EngineChoice.LOCAL, workload);
        Map<String, Run> cluster =
                run(trade, EngineChoice.of(trino.url().toString()).withScratch(SCRATCH + ".default"), workload);
        cluster.forEach((work, there) -> {
            Run here = requireNonNull(local.get(work));
            if (!here.answer().equals(there.answer())) {
                throw new IllegalStateException(
                        "The engines differ on " + work + ":\n" + here.answer() + "\n" + there.answer());
            }
            long count = rows.applyAsLong(work);
            System.out.printf(
                    Locale.ROOT, "| %s | %,d | %s | %s |%n", work, count, cells(here, count), cells(there, count));
        });
    }

    private static String cells(Run run, long rows) {
        return String.format(Locale.ROOT, "%.2f | %,.0f | %.2f", run.seconds(), rows / run.seconds(), run.processor());
    }

    private Map<String, Run> run(Trade trade, EngineChoice engine, Workload workload) throws Exception {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            for (String database : trade.databases()) {
                weft.add(database, server.location(database), new Cancellation())
                        .close();
            }
            return workload.on(weft.on(engine));
        }
    }

    /** The answer of a profile is its links. */
    private static Run profile(Weft weft) throws Exception {
        return time(() -> {
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            return weft.links(Optional.empty(), Optional.empty());
        });
    }

    private static Run time(Supplier<Result> work) throws Exception {
        StringBuilder answer = new StringBuilder();
        Duration before = Timing.processorTime();
        double seconds = Timing.seconds(() -> answer.append(work.get().toList()));
        return new Run(seconds, Timing.processorTime().minus(before).toMillis() / 1e3, answer.toString());
    }
}
