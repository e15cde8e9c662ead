package dev.weft.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.cli.Main;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, pipes, the environment and file locks. */
@Timeout(300)
class ProcessTest {
    @TempDir
    Path folder;

    private ProcessBuilder weft(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("WEFT_WORKSPACE");
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    private static String output(ProcessBuilder builder, int status) throws IOException, InterruptedException {
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    @Test
    void processesAddAtTheSameTimeAndAClosedPipeEndsQuietly() throws Exception {
        Files.writeString(folder.resolve("t.csv"), "name\n" + "Zoë\n".repeat(200_000));
        List<Process> adding = List.of(
                weft("add", "a", "t.csv").start(), weft("add", "b", "t.csv").start());
        for (Process process : adding) {
            assertThat(process.waitFor()).isZero();
        }
        Process query = weft("sql", "SELECT * FROM a.t UNION ALL SELECT * FROM b.t", "--format", "csv")
                .start();
        assertThat(query.getInputStream().readNBytes(10)).asString(UTF_8).isEqualTo("name\nZoë\n");
        query.getInputStream().close();
        assertThat(query.getErrorStream().readAllBytes()).isEmpty();
        assertThat(query.waitFor()).isEqualTo(141);
    }

    @Test
    void aPasswordReachesTheStoreAndOnlyTheSecrets() throws Exception {
        try (PostgresDatabase database = new PostgresDatabase()) {
            String wrong = database.location().replace(database.password(), "wr@ng/pass#word");
            assertThat(output(weft("add", "db", wrong, "--verbose"), 1)).doesNotContain("ng/pass");
            assertThat(folder).isEmptyDirectory();

            output(weft("add", "db", database.location()), 0);
            ProcessBuilder byReference = weft("add", "env", database.location().replace(database.password(), "${PW}"));
            byReference.environment().put("PW", database.password());
            output(byReference, 0);
            assertThat(output(weft("sources"), 0))
                    .contains(" ok", "variable PW")
                    .doesNotContain(database.password());
            try (Stream<Path> files = Files.walk(folder)) {
                assertThat(files.filter(Files::isRegularFile).filter(file -> !file.endsWith("secrets")))
                        .isNotEmpty()
                        .allSatisfy(file -> assertThat(file).content().doesNotContain(database.password()));
            }

            Files.delete(folder.resolve(".weft/secrets"));
            assertThat(output(weft("add", "db", database.location()), 0)).contains("Saved the password");
        }
    }

    @Test
    void aSecondSecretFromTheEnvironmentIsInNoMessage() throws Exception {
        try (PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase()) {
            String wrongLogin = ":wrong@";
            for (String location : List.of(
                    postgres.location().replaceFirst(":[^:@]*@", wrongLogin) + "?sslpassword=${X}",
                    mongo.location().replaceFirst(":[^:@]*@", wrongLogin) + "&tlsCertificateKeyFilePassword=${X}",
                    "other://host/db?token=${X}")) {
                ProcessBuilder add = weft("add", "db", location, "--verbose");
                add.environment().put("X", "hush&hush=1");
                assertThat(output(add, 1)).contains("=***").doesNotContain("hush");
            }
        }
    }

    @Test
    void aSignalStopsTheWorkInTheStoreAndLeavesNoFile() throws Exception {
        try (PostgresDatabase database = new PostgresDatabase();
                Connection watcher = database.connect()) {
            database.execute("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(1000)");
            output(weft("add", "db", database.location()), 0);
            Process query =
                    weft("sql", "SELECT * FROM db.slow", "-o", "out.csv").start();
            try {
                while (!isSleeping(watcher)) {
                    assertThat(query.isAlive()).isTrue();
                    Thread.sleep(50);
                }
            } finally {
                query.destroy();
            }
            assertThat(query.waitFor()).isEqualTo(143);
            while (isSleeping(watcher)) {
                Thread.sleep(50);
            }
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder(".weft", "weft.yaml");
        }
    }

    @Test
    void aResultLargerThanTheHeapStreamsToAFile() throws Exception {
        try (PostgresDatabase database = new PostgresDatabase()) {
            database.execute(
                    "CREATE VIEW wide AS SELECT repeat('x', 199) AS s, generate_series(1000000, 1499999) AS n");
            output(weft("add", "db", database.location()), 0);
            ProcessBuilder query = weft("sql", "SELECT * FROM db.wide", "-o", "out.csv");
            query.command().add(1, "-Xmx48m");
            assertThat(output(query, 0)).contains("Wrote 500000 rows");
            assertThat(Files.size(folder.resolve("out.csv"))).isGreaterThan(100_000_000);
        }
    }

    @Test
    void aKilledProfileLeavesThePreviousIndexAndIsResumed() throws Exception {
        Path file = Files.writeString(folder.resolve("notes.csv"), "id,note\n1,fragile\n");
        try (PostgresDatabase database = new PostgresDatabase();
                Connection gate = database.connect();
                Statement locking = gate.createStatement();
                Weft reader = Weft.open(folder)) {
            database.execute("CREATE VIEW gated AS SELECT 1 AS n FROM pg_advisory_xact_lock_shared(1)");
            reader.add("db", database.location(), new Cancellation());
            reader.add("files", file.toString(), new Cancellation());
            reader.profile(List.of(), false, Progress.NONE, new Cancellation());

            Files.writeString(file, "id,note\n1,urgent\n");
            locking.execute("SELECT pg_advisory_lock(1)");
            Process profile = weft("profile").start();
            try {
                // The view cannot be read, so a second commit in the index is the checkpoint of the file.
                File index = folder.resolve(".weft/index").toFile();
                while (requireNonNull(index.list((parent, name) -> name.startsWith("segments_"))).length < 2) {
                    assertThat(profile.isAlive()).isTrue();
                    Thread.sleep(50);
                }
                assertThat(reader.search("fragile", 5).toList()).hasSize(1);
            } finally {
                profile.destroyForcibly();
            }
            assertThat(profile.waitFor()).isEqualTo(137);
            assertThat(reader.search("fragile", 5).toList()).hasSize(1);
            assertThat(reader.search("urgent", 5).toList()).isEmpty();

            locking.execute("SELECT pg_advisory_unlock(1)");
            assertThat(output(weft("profile"), 0)).contains("Profiled 1 table; 1 was done by a run that was stopped.");
            assertThat(reader.search("fragile", 5).toList()).isEmpty();
            assertThat(reader.search("urgent", 5).toList()).hasSize(1);
        }
    }

    private static boolean isSleeping(Connection watcher) throws SQLException {
        try (Statement statement = watcher.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")) {
            return row.next();
        }
    }
}
