package dev.weft.integration.engine;

import static dev.weft.integration.engine.Answers.explain;
import static dev.weft.integration.engine.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.mediator.EngineChoice;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What runs on the cluster, what travels to it, and what is left there. */
class EngineTest {
    private static final String BIG_JOIN =
            "SELECT count(*), sum(o.amount), max(b.word) FROM crm.orders o JOIN lake.big b ON b.id = o.id";

    private static PostgresDatabase crm;
    private static PostgresDatabase plain;
    private static EngineWorkspace workspace;
    private static TrinoTestCatalog catalog;
    private static Path files;

    @BeforeAll
    static void fill(@TempDir Path folder, @TempDir Path lake) throws Exception {
        workspace = new EngineWorkspace(folder);
        files = lake;
        crm = new PostgresDatabase();
        crm.execute("""
                CREATE TABLE orders AS SELECT n AS id, n % 7 AS kind, (n * 1.25)::numeric(10, 2) AS amount
                    FROM generate_series(1, 30000) n;
                ALTER TABLE orders ADD PRIMARY KEY (id);
                CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(60);
                CREATE SCHEMA scratch;
                ANALYZE""");
        plain = new PostgresDatabase();
        plain.execute("""
                CREATE TABLE every (id int, b bool, s smallint, l bigint, d numeric(38, 10), r real, f float8, t text,
                    j jsonb, y bytea, day date, clock time, ts timestamp, tz timestamptz, ts_list timestamp[], words text[]);
                INSERT INTO every VALUES
                    (1, true, -32768, -9223372036854775808, -1234567890123456789012345678.0123456789, 0.1, 1e-300,
                        E'it''s "a"\\\\ \\n\\t?, 😀 null ', '{"b": 1.10, "a": [null]}', '\\x00ff', '0001-01-01',
                        '23:59:59.999999', '1582-10-10 01:02:03.000001', '2024-03-31 01:30:00.123456+02',
                        '{"2020-01-01 00:00:00.000001", NULL}', '{"a,b", NULL, "", "null"}'),
                    (2, false, 0, 0, 0, 'NaN', '-Infinity', '', '""', '', '12345-06-07', '00:00', '2000-01-01',
                        '1969-12-31 23:59:59.5+00', '{}', '{}');
                INSERT INTO every (id) VALUES (3)""");
        Files.writeString(lake.resolve("full.csv"), lines(10_000));
        Files.writeString(lake.resolve("big.csv"), lines(10_001));
        Files.writeString(lake.resolve("few.csv"), lines(3));
        catalog = workspace.add("crm", crm.location());
        workspace.local().add("plain", plain.location(), new Cancellation()).close();
        workspace.local().add("lake", lake.toString(), new Cancellation()).close();
    }

    private static String lines(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> n + ",word's " + n + "," + "a long remark that is repeated ".repeat(5) + n % 3 + ","
                        + ("unlike " + n).repeat(12) + "\n")
                .collect(Collectors.joining("", "id,word,remark,wide\n", ""));
    }

    @AfterAll
    static void drop() throws Exception {
        if (workspace != null) {
            workspace.close();
            crm.close();
            plain.close();
        }
    }

    private static void assertSame(Weft remote, String sql) {
        assertThat(rows(remote, sql)).isNotEmpty().isEqualTo(rows(workspace.local(), sql));
    }

    private static List<String> scratchTables() throws Exception {
        return workspace.scratch().values("SHOW TABLES");
    }

    @Test
    void theWorkerJoinsTenThousandTravellingRowsAndWeftFetchesOnlyTheResult() throws Exception {
        String sql = "SELECT o.kind, sum(o.amount), max(f.word), min(f.remark) FROM crm.orders o"
                + " JOIN lake.full f ON f.id = o.id GROUP BY 1 ORDER BY 1";

        assertSame(workspace.remote(), sql);

        assertThat(explain(workspace.remote(), "ANALYZE " + sql))
                .contains("sent to Trino", "10,000 rows from lake.full, which travel", "real rows 7,")
                .doesNotContain("Fragment 2", "word's");
        assertThat(catalog.values("SELECT DISTINCT t.node_id FROM system.runtime.tasks t JOIN system.runtime.queries q"
                        + " USING (query_id) WHERE q.source = 'weft' AND t.processed_input_rows >= 10000"
                        + " AND q.query LIKE '%json_parse%" + catalog.name() + "%'"))
                .containsExactly("worker");
    }

    @Test
    void everyTypeTravels() {
        String sql = "SELECT e.* FROM crm.orders o JOIN plain.every e ON e.id = o.id ORDER BY o.id";

        assertSame(workspace.remote(), sql);

        assertThat(explain(workspace.remote(), sql)).contains("which travel").doesNotContain("Fragment 2");
    }

    @Test
    void everyTypeGoesThroughTheScratchSchemaOfAnyConnector(@TempDir Path warehouse) throws Exception {
        plain.execute("CREATE VIEW many AS SELECT e.*, n FROM every e, generate_series(1, 3400) n");
        String sql = "SELECT m.* FROM crm.orders o JOIN plain.many m ON m.n = o.id AND m.n + o.kind = 2 ORDER BY m.id";
        try (TrinoTestCatalog hive = TrinoTestCatalog.hive(warehouse)) {
            hive.execute("CREATE SCHEMA scratch");
            for (TrinoTestCatalog each : List.of(hive, catalog)) {
                String scratch = each.name() + ".scratch";

                assertSame(workspace.remote().on(EngineChoice.AS_SET.withScratch(scratch)), sql);

                assertThat(each.values("SHOW TABLES FROM scratch")).isEmpty();
                assertThat(each.values("SELECT query_id FROM system.runtime.queries WHERE query LIKE 'INSERT INTO \""
                                + each.name() + "%'"))
                        .isNotEmpty();
            }
        }
    }

    @Test
    void withoutScratchWhatCannotTravelIsJoinedLocally() {
        String wide = "SELECT count(*) FROM crm.orders o JOIN lake.full f ON f.id = o.id AND length(f.wide) > o.kind"
                + " AND f.wide > CAST(o.id AS text)";

        assertThat(explain(workspace.remote(), BIG_JOIN))
                .contains(
                        "lake has no catalog on Trino",
                        "more than 10,000 rows are expected from lake.big",
                        "--scratch");
        assertSame(workspace.remote(), BIG_JOIN);
        assertThat(explain(workspace.remote(), "ANALYZE " + wide)).contains("do not fit", "Result: 1 row");
    }

    @Test
    void joinKeysGoAheadToTheCluster() {
        String sql = "SELECT o.amount FROM crm.orders o JOIN (SELECT id % 3 AS id FROM lake.big) b ON b.id = o.id";

        assertThat(explain(workspace.remote(), "ANALYZE " + sql)).contains("sent 3 keys", "real rows 2,");
    }

    @Test
    void aFunctionThatTrinoLacksLeavesTheJoinBelowItThere() {
        String sql = "SELECT a.id FROM crm.orders a JOIN crm.orders b ON a.id = b.id + 29997"
                + " AND to_char(a.amount + b.amount, '99999D9') LIKE '%3%' ORDER BY 1";

        assertSame(workspace.remote(), sql);

        assertThat(explain(workspace.remote(), "ANALYZE " + sql))
                .contains("Left to DuckDB", "real rows 3,")
                .doesNotContain("Fragment 2");
        assertThat(workspace
                        .remote()
                        .inspector(SqlOptions.DEFAULT, new Cancellation())
                        .plan(sql, false)
                        .notes())
                .anyMatch(note ->
                        note.startsWith("Left to DuckDB") && note.contains("Trino has no exact to_char of a number"));
    }

    @Test
    void aJoinOnARangeIsLeftToDuckDbUnlessOneSideIsSmall() {
        for (String range : List.of("MEMBER_OF(a.id, b.id, b.id + 1)", "a.id BETWEEN b.id AND b.id + 1")) {
            String sql =
                    "SELECT count(*), sum(c.kind) FROM crm.orders a, crm.orders c, crm.orders b WHERE c.id = b.id + 1 AND "
                            + range;

            assertThat(explain(workspace.remote(), "ANALYZE " + sql))
                    .contains("would try every pair", "IE_JOIN", "real rows 29,999,")
                    .doesNotContain("ON TRUE");
        }
        assertThat(
                        explain(
                                workspace.remote(),
                                "SELECT count(*) FROM crm.orders a JOIN (VALUES (1, 5), (4, 9)) b(low, high) ON a.id BETWEEN low AND high"))
                .doesNotContain("Left to DuckDB");
    }

    @Test
    void aValueThatTheDatabaseBehindTheClusterRefusesIsABadValue() {
        for (String sql :
                List.of("SELECT (id * 2)::smallint FROM crm.orders", "SELECT id FROM crm.orders WHERE id / kind = 3")) {
            assertThatThrownBy(() -> rows(workspace.remote(), sql))
                    .isInstanceOfSatisfying(
                            WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BAD_VALUE));
        }
    }

    @Test
    void onlyUsedColumnsTravel(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("staff.csv"), "pin,name,id,town\nhush1,Annika,1,Uppsala\nhush2,Bertil,2,Uppsala\n");
        workspace
                .local()
                .add(SourceRequest.of("hr", folder.toString()).withExclude(List.of("staff.pin")), new Cancellation())
                .close();
        String sent = "SELECT query FROM system.runtime.queries WHERE source = 'weft' AND query LIKE '%"
                + catalog.name() + "%'";

        for (String sql : List.of(
                "SELECT count(*) FROM crm.orders, hr.staff",
                "SELECT o.id FROM crm.orders o WHERE o.id = 1 AND EXISTS (SELECT * FROM hr.staff)",
                "SELECT o.id FROM crm.orders o WHERE o.id = 9 OR EXISTS (SELECT * FROM hr.staff s WHERE s.id > o.id) ORDER BY 1",
                "SELECT s.town FROM crm.orders o JOIN (SELECT * FROM hr.staff ORDER BY name LIMIT 1) s USING (id)")) {
            assertSame(workspace.remote(), sql);
        }
        assertThat(String.join("", catalog.values(sent))).contains("Uppsala").doesNotContain("Annika");
        assertSame(
                workspace.remote(),
                "SELECT s.*, CLEANLINESS(s.name) FROM crm.orders JOIN hr.staff s USING (id) ORDER BY id");
        assertThat(String.join("", catalog.values(sent))).contains("Annika").doesNotContain("hush");
    }

    @Test
    void correctionsAndScoresTravel() throws Exception {
        crm.execute("""
                CREATE TABLE people (id int PRIMARY KEY, name text);
                INSERT INTO people SELECT n, 'person ' || n / 2 FROM generate_series(1, 40) n""");
        workspace
                .local()
                .correct("crm.people", "7", "name", "person 1", new Cancellation())
                .close();
        String sql =
                "SELECT name, count(*), avg(CLEANLINESS(name))::numeric(9, 6) FROM crm.people GROUP BY 1 ORDER BY 1";

        assertSame(workspace.remoteWithScratch(), sql);

        assertThat(explain(workspace.remote(), sql)).doesNotContain("sent to crm", "Left to DuckDB");
        assertThat(scratchTables()).isEmpty();
    }

    @Test
    void theSettingHoldsUnlessOverriddenAndKeepsItsScratchSchemaToItself(@TempDir Path folder) throws Exception {
        String scratch = workspace.scratch().name() + ".default";
        Files.writeString(
                folder.resolve("weft.yaml"), """
                sources:
                  there: {location: "%s"}
                  here: {location: "%s"}
                settings:
                  engine: {location: "%s", scratch: %s}
                """.formatted(catalog.location(), files, workspace.cluster(), scratch));
        String sql = "SELECT count(*) FROM there.orders JOIN here.big USING (id)";
        try (Weft weft = Weft.open(folder)) {
            Weft served = weft.confined(List.of());
            EngineChoice other = EngineChoice.of(workspace.cluster().replace("weft@", "guest@"));

            assertThat(explain(served.on(EngineChoice.of(workspace.cluster())), sql))
                    .contains("through the scratch schema " + scratch);
            assertThat(explain(served.on(EngineChoice.LOCAL), sql)).contains("sent to there");
            assertThat(explain(weft.on(other), sql)).contains("no scratch schema is named");
            assertThatThrownBy(() -> served.on(other)).hasMessageContaining("Through the server");
        }
    }

    @Test
    void explainingWritesNothing() throws Exception {
        Weft nowhere = workspace.remote().on(EngineChoice.AS_SET.withScratch(catalog.name() + ".absent"));

        assertThat(explain(nowhere, BIG_JOIN)).contains("go through the scratch schema");
        assertThatThrownBy(() -> rows(nowhere, BIG_JOIN)).hasMessageContaining("no schema " + catalog.name());
    }

    @Test
    void aScratchSchemaThatTakesNoTablesIsNamed() {
        Weft readOnly = workspace.remote().on(EngineChoice.AS_SET.withScratch("system.runtime"));

        assertThatThrownBy(() -> rows(readOnly, BIG_JOIN)).hasMessageContaining("scratch schema system.runtime");
    }

    @Test
    void aFailureLeavesNoTableAndOnlyThoseOfDeadJobsAreSwept() throws Exception {
        long now = Instant.now().getEpochSecond();
        long old = now - Duration.ofDays(2).toSeconds();
        String dead = "weft_" + old + "_" + "a".repeat(32) + "_1";
        List<String> others = List.of(
                "weft_" + old + "_" + "b".repeat(32) + "_1", "weft_" + now + "_" + "b".repeat(32) + "_2", "weft_mine");
        try (TrinoTestCatalog scratch = TrinoTestCatalog.memory()) {
            scratch.execute("CREATE TABLE " + dead + " (a int)");
            for (String table : others) {
                scratch.execute("CREATE TABLE " + table + " (a int)");
            }
            Weft remote = workspace.remote().on(EngineChoice.AS_SET.withScratch(scratch.name() + ".default"));

            assertThatThrownBy(() -> rows(remote, BIG_JOIN.replace("sum(o.amount)", "sum(1 / (o.id - b.id))")))
                    .isInstanceOf(WeftException.class)
                    .hasMessageContaining("Division by zero");

            assertThat(scratch.values("SHOW TABLES")).containsExactlyInAnyOrderElementsOf(others);
        }
    }

    @Test
    void cancellingEndsTheQueryAndDropsItsTables() throws Exception {
        String running = "SELECT query_id FROM system.runtime.queries WHERE source = 'weft' AND query LIKE 'WITH%"
                + catalog.name() + "%slow%' AND state NOT IN ('FAILED', 'FINISHED')";
        Cancellation cancellation = new Cancellation();
        CompletableFuture<?> answer = CompletableFuture.runAsync(() -> workspace
                .remoteWithScratch()
                .sql("SELECT count(*) FROM crm.slow JOIN lake.big USING (id)", SqlOptions.DEFAULT, cancellation)
                .toList());
        while (catalog.values(running).isEmpty()) {
            assertThat(answer).isNotDone();
        }
        assertThat(scratchTables()).hasSize(1);

        cancellation.cancel();

        assertThatThrownBy(answer::join).hasMessageContaining("Cancelled");
        assertThat(scratchTables()).isEmpty();
        assertThat(catalog.values(running)).isEmpty();
    }
}
