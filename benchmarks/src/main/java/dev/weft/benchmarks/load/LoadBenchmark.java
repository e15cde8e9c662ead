package dev.weft.benchmarks.load;

import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Callers mix searches and queries for some seconds, 300 by default, while the server's resources are sampled. */
public final class LoadBenchmark {
    private static final String DATABASE = "load_" + ProcessHandle.current().pid();
    private static final int CALLERS = 16;
    private static final int SAMPLES = 10;
    private static final int MILLIS_TO_SETTLE = 2_000;

    private record Answered(Asker.Kind kind, double millis) {}

    private final Queue<Answered> right = new ConcurrentLinkedQueue<>();
    private final Queue<String> wrong = new ConcurrentLinkedQueue<>();
    private final PostgresServer store;
    private final ServerProcess server;
    private volatile boolean isOver;

    private LoadBenchmark(PostgresServer store, ServerProcess server) {
        this.store = store;
        this.server = server;
    }

    public static void main(String[] arguments) throws Exception {
        long seconds = arguments.length > 0 ? Long.parseLong(arguments[0]) : 300;
        PostgresServer store = PostgresServer.fromEnvironment();
        store.create(DATABASE);
        try (Scratch scratch = new Scratch()) {
            Shop.make(scratch.folder(), store, DATABASE);
            try (ServerProcess server = new ServerProcess(scratch.folder())) {
                new LoadBenchmark(store, server).run(seconds);
            }
        } finally {
            store.drop(DATABASE);
        }
    }

    private void run(long seconds) throws InterruptedException, IOException, SQLException {
        System.out.println(
                "| second | answers | heap after GC, MB | process, MB | threads | open files | connections |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
        sample("before");
        List<Thread> callers = new ArrayList<>();
        for (int seed = 0; seed < CALLERS; seed++) {
            Random random = new Random(seed);
            callers.add(new Thread(() -> call(random)));
        }
        callers.forEach(Thread::start);
        long start = System.nanoTime();
        try {
            for (int i = 1; i <= SAMPLES; i++) {
                Thread.sleep(Math.max(0, seconds * 1000 * i / SAMPLES - (System.nanoTime() - start) / 1_000_000));
                sample(Long.toString(seconds * i / SAMPLES));
            }
        } finally {
            isOver = true;
        }
        for (Thread caller : callers) {
            caller.join();
        }
        Thread.sleep(MILLIS_TO_SETTLE);
        sample("after");
        report();
    }

    private void call(Random random) {
        Asker asker = server.asker();
        Asker.Kind[] kinds = Asker.Kind.values();
        while (!isOver) {
            Asker.Kind kind = random.nextInt(3) == 0 ? Asker.Kind.SEARCH : kinds[1 + random.nextInt(kinds.length - 1)];
            long start = System.nanoTime();
            try {
                asker.ask(kind, random);
                right.add(new Answered(kind, (System.nanoTime() - start) / 1e6));
            } catch (IOException | InterruptedException | RuntimeException e) {
                wrong.add(kind + ": " + e);
            }
        }
    }

    private void sample(String when) throws IOException, SQLException {
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.0f | %.0f | %d | %d | %d |%n",
                when,
                right.size(),
                server.heapAfterCollection(),
                server.residentMemory(),
                server.threads(),
                server.openFiles(),
                connections());
    }

    private int connections() throws SQLException {
        try (Connection connection = store.connect("postgres");
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM pg_stat_activity WHERE datname = '"
                        + DATABASE + "' AND backend_type = 'client backend'")) {
            count.next();
            return count.getInt(1);
        }
    }

    private void report() {
        System.out.printf("%n| request | answers | median, ms | 99th percentile, ms |%n| --- | --- | --- | --- |%n");
        for (Asker.Kind kind : Asker.Kind.values()) {
            double[] times = right.stream()
                    .filter(answer -> answer.kind() == kind)
                    .mapToDouble(Answered::millis)
                    .sorted()
                    .toArray();
            if (times.length > 0) {
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %.0f | %.0f |%n",
                        kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        times.length,
                        times[times.length / 2],
                        times[times.length * 99 / 100]);
            }
        }
        System.out.printf(Locale.ROOT, "%n%d right, %d wrong or refused%n", right.size(), wrong.size());
        if (!wrong.isEmpty()) {
            throw new IllegalStateException(
                    String.join("\n", wrong.stream().distinct().limit(5).toList()));
        }
    }
}
