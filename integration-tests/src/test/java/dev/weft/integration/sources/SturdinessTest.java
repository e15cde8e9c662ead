package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What holds when a store fails, changes, is busy, or has more rows than are wanted. */
class SturdinessTest extends PostgresFixture {
    /** Rows without end, of which the server keeps none. */
    private static final String ENDLESS = "CREATE VIEW endless AS SELECT generate_series(1, 1000000000000) AS n";

    private void addFile(String name, String content) throws IOException {
        analyst.add(
                name,
                Files.writeString(workspace.resolve(name + ".csv"), content).toString());
    }

    @Test
    void aConnectionThatEndsMidwayFailsTheQueryByNameAndLeavesTheOldFile() throws Exception {
        postgres.execute(ENDLESS);
        Path folder = Files.createDirectory(workspace.resolve("out"));
        for (FileFormat format : List.of(FileFormat.CSV, FileFormat.PARQUET)) {
            Path file = Files.writeString(folder.resolve("rows"), "old");
            Result result = analyst.weft.sql("SELECT * FROM pg.endless", new Cancellation());
            postgres.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'weft'");
            assertThatThrownBy(() -> analyst.weft.export(result, file, format, new Cancellation()))
                    .isInstanceOfSatisfying(
                            WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SOURCE_FAILED))
                    .hasMessageContaining("source pg");
            assertThat(folder.toFile().list()).containsExactly("rows");
            assertThat(file).hasContent("old");
        }
    }

    @Test
    void aViewThatWritesChangesNothing() throws Exception {
        postgres.execute("""
                CREATE TABLE log (n int); CREATE SEQUENCE counter;
                CREATE FUNCTION note() RETURNS int LANGUAGE sql AS 'INSERT INTO log VALUES (1) RETURNING n';
                CREATE VIEW writing AS SELECT note() AS n; CREATE VIEW counting AS SELECT nextval('counter') AS n""");
        for (String view : List.of("writing", "counting")) {
            assertThatThrownBy(() -> analyst.rows("SELECT * FROM pg." + view)).hasMessageContaining("read-only");
        }
        assertThat(analyst.rows("SELECT count(*) FROM pg.log")).containsExactly("0");
    }

    @Test
    void sqlReachesNoFileOutsideTheSources() throws IOException {
        Path secret = Files.writeString(workspace.resolve("private.csv"), "word\nhidden\n");
        analyst.add("lake", Files.createDirectory(workspace.resolve("lake")).toString());
        for (String sql : List.of(
                "SELECT * FROM read_csv('%s')",
                "SELECT * FROM '%s'",
                "SELECT * FROM \"%s\"",
                "SELECT read_text('%s')",
                "SELECT * FROM lake.\"../private\"",
                "SELECT pg_read_file('%s') FROM pg.slow",
                "COPY (SELECT 1) TO '%s'",
                "ATTACH '%s'")) {
            assertThatThrownBy(() -> analyst.rows(sql.replace("%s", secret.toString())))
                    .as(sql)
                    .isInstanceOfSatisfying(
                            WeftException.class,
                            e -> assertThat(e.code().isCallersMistake()).isTrue());
        }
        assertThat(secret).hasContent("word\nhidden\n");
    }

    @Test
    void fetchingStopsOnceALimitIsMet() throws Exception {
        postgres.execute(ENDLESS);
        addFile("few", "n\n1\n2\n3\n");
        analyst.add("other", postgres.location());
        for (String rows : List.of(
                "SELECT n FROM pg.endless",
                "SELECT e.n FROM pg.endless e JOIN few.few f ON e.n % 5 = f.n",
                "SELECT e.n FROM pg.endless e LEFT JOIN few.few f ON e.n = f.n",
                "SELECT n FROM pg.endless WHERE n % 5 IN (SELECT n FROM few.few)",
                "SELECT n FROM few.few UNION ALL SELECT n FROM pg.endless",
                "SELECT n FROM pg.endless UNION ALL SELECT n FROM other.endless")) {
            assertThat(analyst.rows(rows + " LIMIT 7")).as(rows).hasSize(7);
            Waiting.until(() -> backends("state = 'active'") == 0);
        }
    }

    @Test
    void aNumericThatOutgrowsItsScaleLateIsPlannedAgain() throws Exception {
        postgres.execute(
                "CREATE TABLE t AS SELECT n AS id, n::numeric AS v FROM generate_series(1, 300000) n; INSERT INTO t VALUES (0, 0.123456789)");
        assertThat(analyst.rows("SELECT v FROM pg.t")).hasSize(300_001).contains("0.123456789");
        postgres.execute("INSERT INTO t VALUES (-1, 0.123456789012)");
        assertThat(analyst.rows("SELECT v FROM pg.t ORDER BY id DESC"))
                .startsWith("300000", "299999")
                .endsWith("1", "0.123456789", "0.123456789012");
    }

    @Test
    void otherReadsThanQueriesArePlannedAgainToo() throws Exception {
        postgres.execute("CREATE TABLE t (id int PRIMARY KEY, v numeric); INSERT INTO t VALUES (0, 0.5)");
        assertThat(analyst.rows("SELECT v FROM pg.t")).containsExactly("0.5");
        Cancellation never = new Cancellation();
        List<Supplier<Result>> reads = List.of(
                () -> analyst.weft.reviewAsk("pg.t", 1, never),
                () -> analyst.weft.suggestRules("pg.t", never),
                () -> analyst.weft.branches(Progress.NONE, never).diffRows("main", Optional.empty(), "pg.t"),
                () -> analyst.weft.correct("pg.t", "4", "v", "1", never));
        for (int id = 1; id <= reads.size(); id++) {
            postgres.execute("INSERT INTO t VALUES (" + id + ", 0.123456" + "7".repeat(id) + ")");
            reads.get(id - 1).get().close();
        }
        assertThat(analyst.rows("SELECT v FROM pg.t WHERE id >= 3 ORDER BY id")).containsExactly("0.123456777", "1");
    }

    @Test
    void manyQueriesOnFewConnectionsNeitherDeadlockNorLeak() throws Exception {
        postgres.execute("CREATE TABLE t AS SELECT n FROM generate_series(1, 30000) n; ANALYZE t");
        addFile("few", "n\n1\n2\n3\n");
        String join =
                "SELECT count(*) FROM pg.t a JOIN few.few f ON a.n % 10000 = f.n JOIN pg.t b ON b.n = f.n + 1 JOIN pg.t c ON c.n = f.n + 2";
        long memory = ArrowMemory.allocated();
        List<Future<?>> users = new ArrayList<>();
        for (int user = 0; user < 12; user++) {
            users.add(threads.submit(() -> {
                assertThat(analyst.rows(join)).containsExactly("9");
                analyst.weft.sql("SELECT * FROM pg.t", new Cancellation()).close();
                assertThatThrownBy(() -> analyst.rows("SELECT 1 / (t.n - f.n) FROM pg.t, few.few f"))
                        .hasMessageContaining("zero");
            }));
        }
        for (Future<?> user : users) {
            user.get();
        }
        Waiting.until(() -> backends("true") <= 2 && backends("state <> 'idle'") == 0);
        Waiting.until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("weft-")));
        assertThat(ArrowMemory.allocated()).isEqualTo(memory);
        analyst.close();
        Waiting.until(() -> backends("true") == 0);
    }
}
