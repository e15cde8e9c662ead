package dev.weft.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The time from starting {@code weft sql} to its end, for tiny queries. */
public final class StartUpBenchmark {
    private static final int RUNS = 9;

    private StartUpBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        server.run("postgres", "CREATE TABLE IF NOT EXISTS tiny AS SELECT 1 AS id, 'one' AS name");
        try (Scratch scratch = new Scratch()) {
            Path file = Files.writeString(scratch.folder().resolve("tiny.csv"), "id,size\n1,10\n");
            List<String> weft = List.of(
                    requireNonNull(System.getenv("WEFT_LAUNCHER")),
                    "-w",
                    scratch.folder().toString());
            run(weft, "add", "db", server.location("postgres"));
            run(weft, "add", "file", file.toString());
            report("weft --version", () -> run(weft, "--version"));
            for (String query : List.of(
                    "SELECT 1",
                    "SELECT name FROM db.tiny WHERE id = 1",
                    "SELECT size FROM file.tiny WHERE id = 1",
                    "SELECT name, sum(size) FROM db.tiny JOIN file.tiny USING (id) GROUP BY name")) {
                report(query, () -> run(weft, "sql", query));
            }
        }
    }

    private static void report(String what, Timing.Work work) throws Exception {
        System.out.printf(Locale.ROOT, "| `%s` | %.2f s |%n", what, Timing.warmSeconds(RUNS, work));
    }

    private static void run(List<String> program, String... arguments) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(program.stream(), Stream.of(arguments)).toList();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(output);
        }
    }
}
