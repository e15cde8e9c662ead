package dev.weft.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupCommandTest {
    @TempDir
    Path folder;

    private Path live;
    private Path data;

    @BeforeEach
    void fill() throws IOException {
        live = folder.resolve("live");
        data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("t.csv"), "id,city\n1,Bonn\n2,Lyno\n");
        ok(live, "add", "s", data.toString());
        ok(live, "switch", "--create", "trial");
        ok(live, "correct", "s.t", "2", "city", "Lyon");
        ok(live, "sql", "SELECT count(*) FROM s.t");
        Files.writeString(live.resolve(".weft/secrets"), "# hunter2\n");
    }

    private static String ok(Path workspace, String... arguments) {
        Run run = Run.in(workspace, arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    private static String refused(Path workspace, String... arguments) {
        Run run = Run.in(workspace, arguments);
        assertThat(run.status()).as(String.join(" ", arguments)).isOne();
        return run.err();
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy.db", "copy.zip"})
    void aRestoredWorkspaceIsTheSame(String name) {
        String file = folder.resolve(name).toString();
        ok(live, "backup", file);
        ok(live, "undo");
        ok(live, "redo");
        ok(live, "backup", file);
        Path restored = folder.resolve("restored");
        ok(restored, "restore", file);
        assertThat(restored.resolve("weft.yaml")).hasSameBinaryContentAs(live.resolve("weft.yaml"));
        assertThat(restored.resolve(".weft/activity.jsonl"))
                .hasSameBinaryContentAs(live.resolve(".weft/activity.jsonl"));
        assertThat(restored.resolve(".weft/secrets")).doesNotExist();
        assertThat(ok(restored, "history", "--all")).isEqualTo(ok(live, "history", "--all"));
        assertThat(ok(restored, "diff", "main", "--sql", "s.t", "--format", "csv")
                        .lines())
                .containsExactly("only_in,times,id,city", "main,1,2,Lyno", "trial,1,2,Lyon");
        assertThat(refused(live, "restore", file)).contains("has a history already");
    }

    @Test
    void bothKindsRestoreWithoutWeftAndHoldNoSecret() throws IOException {
        Path database = folder.resolve("copy.db");
        Path zip = folder.resolve("copy.zip");
        ok(live, "backup", database.toString());
        ok(live, "backup", zip.toString());
        assertThat(Files.readString(database, ISO_8859_1)).doesNotContain("hunter2");
        try (ZipFile entries = new ZipFile(zip.toFile())) {
            assertThat(entries.stream().map(ZipEntry::getName))
                    .containsExactlyInAnyOrder("history.db", "weft.yaml", ".weft/activity.jsonl");
        }
        Files.delete(live.resolve("history.db"));
        Files.copy(database, live.resolve("history.db"));
        assertThat(ok(live, "sql", "TABLE s.t")).contains("Lyon");
        ok(live, "backup", database.toString());
    }

    @Test
    void everyBackupBesideAWriterHasWholeStepsUpToSomePoint() {
        CompletableFuture<Void> writer = CompletableFuture.runAsync(
                () -> IntStream.range(0, 12).forEach(n -> ok(live, n % 2 == 0 ? "undo" : "redo")),
                task -> new Thread(task).start());
        List<String> copies = IntStream.range(0, 4)
                .mapToObj(n -> {
                    String file = folder.resolve(n + ".db").toString();
                    ok(live, "backup", file);
                    ok(folder.resolve("at" + n), "restore", file);
                    return ok(folder.resolve("at" + n), "history", "--all", "--format", "csv");
                })
                .toList();
        writer.join();
        List<String> all = steps(ok(live, "history", "--all", "--format", "csv"));
        copies.forEach(copy -> assertThat(all).startsWith(steps(copy).toArray(String[]::new)));
    }

    /** Without the last column, which later steps change. */
    private static List<String> steps(String csv) {
        return csv.lines().map(line -> line.substring(0, line.lastIndexOf(','))).toList();
    }

    @Test
    void nothingButABackupIsReplaced() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.db"), live.resolve("history.db"));
        Map<Path, String> before = contents();
        for (Path file : List.of(live.resolve("history.db"), live.resolve("weft.yaml"), link)) {
            assertThat(refused(live, "backup", file.toString())).contains("live workspace's own");
        }
        String table = data.resolve("t.csv").toString();
        assertThat(refused(live, "backup", table)).contains("is no backup");
        assertThat(refused(live, "backup", folder.resolve("no/copy.db").toString()))
                .contains("folder does not exist");
        assertThat(refused(folder.resolve("new"), "restore", table)).contains("not a file that `weft backup` wrote");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aResultReplacesNoFileOfTheWorkspace() throws IOException {
        for (Path file : List.of(live.resolve("history.db"), live.resolve("weft.yaml"))) {
            byte[] before = Files.readAllBytes(file);
            assertThat(refused(live, "sql", "SELECT 1", "--format", "csv", "-o", file.toString()))
                    .contains("live workspace's own");
            assertThat(file).hasBinaryContent(before);
        }
    }

    @Test
    void aNewerFormatIsRefusedByEveryCommandUntouched() throws SQLException, IOException {
        ok(live, "profile");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + live.resolve("history.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        Map<Path, String> before = contents();
        for (String command : List.of(
                "add more " + data,
                "remove s",
                "sources",
                "tables",
                "profile --full",
                "search Bonn",
                "links",
                "serve --port 0",
                "sql",
                "correct s.t 1 city Ulm",
                "view list",
                "history",
                "undo",
                "redo",
                "branch more",
                "switch main",
                "diff main",
                "backup " + folder.resolve("copy.db"))) {
            assertThat(refused(live, command.split(" ", -1))).contains("from a newer Weft");
        }
        assertThat(contents()).isEqualTo(before);
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                contents.put(file, Files.isDirectory(file) ? "" : Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
