package dev.weft.mediator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.view.delta.InputChange;
import dev.weft.mediator.view.delta.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What lies on disk, and when a refresh rebuilds. Each test starts with 200 items, in 10 kinds. */
class ViewStoreTest {
    private static final String ALL = "SELECT id, n FROM shop.items";
    private static final String JOINED = "SELECT i.n, k.name FROM shop.items i JOIN shop.kinds k ON i.id % 10 = k.id";

    @AutoClose
    private static StoredViews views;

    @BeforeAll
    static void open(@TempDir Path folder) {
        views = new StoredViews(folder, """
                CREATE TABLE items (id integer PRIMARY KEY, n integer, unused text);
                CREATE TABLE kinds (id integer PRIMARY KEY, name text);
                CREATE TABLE readings (id integer PRIMARY KEY, n integer);
                """);
    }

    @BeforeEach
    void fill() {
        views.change("""
                DELETE FROM items; DELETE FROM kinds; DELETE FROM readings;
                WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 199)
                INSERT INTO items SELECT i, i, 'text' FROM n;
                INSERT INTO kinds SELECT id, 'kind ' || id FROM items WHERE id < 10;
                INSERT INTO readings SELECT id, iif(id = 7, 'unknown', n) FROM items;
                """);
        views.store("v").delete(new Cancellation());
    }

    /** When each of the view's files was written. */
    private static Map<Path, Object> files() throws IOException {
        Map<Path, Object> times = new TreeMap<>();
        try (Stream<Path> files = Files.list(views.folder("v"))) {
            for (Path file : files.toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        }
        return times;
    }

    private static Outcome refreshChecked(String query) {
        Outcome outcome = views.refresh("v", query);
        assertThat(views.stored("v")).isEqualTo(views.answer(query));
        return outcome;
    }

    @Test
    void everyTypeIsStoredAndRemovedExactly() {
        String query = """
                SELECT n % 2 = 0, n::smallint, n::integer, 9223372036854775807 - n,
                  (12345678901234567890123456789012.345678 + n)::decimal(38, 6), (n / 7.0)::real, n / 7.0,
                  CASE n % 4 WHEN 0 THEN '0' WHEN 1 THEN '-0' WHEN 2 THEN 'NaN' ELSE '-Infinity' END::float8,
                  'é''😀' || n, ('{"a": [1.50, null], "n": ' || n || '}')::jsonb, '\\x00ff'::bytea,
                  DATE '0001-01-01' + n::integer, TIME '23:59:59.999999', TIMESTAMP '1582-10-10 01:02:03.000004',
                  TIMESTAMPTZ '2024-03-31 02:30:00.000001+02', INTERVAL '-14 months 3 days -100:00:00.000007' * n,
                  ARRAY[n, NULL], ARRAY['a,"b', NULL, 'NULL'], ARRAY[INTERVAL '-1 days 0.000001 seconds', NULL],
                  ARRAY[TIMESTAMPTZ '2024-01-01 00:00:00.5+05'], ARRAY[n / 3.0], NULL
                FROM shop.items""";
        refreshChecked(query);
        views.change("UPDATE items SET n = n + 1000 WHERE id < 8");
        assertThat(refreshChecked(query)).isEqualTo(new Outcome.Changed(8, 8));
    }

    @Test
    void aValueThatIsEqualButReadsDifferentlyIsAChange() {
        for (String value : List.of(
                "CASE WHEN n > 0 THEN '0' ELSE '-0' END::float8",
                "CASE WHEN n > 0 THEN INTERVAL '1 day' ELSE INTERVAL '24 hours' END")) {
            String query = "SELECT " + value + " FROM shop.items";
            refreshChecked(query);
            views.change("UPDATE items SET n = -n WHERE id = 150");
            assertThat(refreshChecked(query)).isEqualTo(new Outcome.Changed(1, 1));
        }
    }

    @Test
    void whatOnlyPlansKnowOfATypeIsKept() {
        String query = "SELECT n, id / 3.0 AS third FROM shop.readings";
        refreshChecked(query);
        try (Job job = views.job()) {
            var type = views.snapshot("v").orElseThrow().rowType();
            assertThat(type).isEqualTo(StoredViews.plan(job, query).getRowType());
            assertThat(Types.asMostly(type.getFieldList().get(0).getType())).isPresent();
        }
    }

    @Test
    void nothingIsWrittenWhenNothingThatItReadsChanged() throws IOException {
        views.refresh("v", JOINED);
        Map<Path, Object> before = files();
        views.change("UPDATE items SET unused = 'other'");
        assertThat(views.refresh("v", JOINED)).isEqualTo(new Outcome.Unchanged());
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void afterACorrectionOnlyItsRowIsRead() {
        String query = "SELECT id FROM shop.readings WHERE id > 100";
        views.refresh("v", query);
        views.weft
                .correct("shop.readings", "150", "id", "5", new Cancellation())
                .close();
        views.change("DELETE FROM readings WHERE id = 160");
        assertThat(views.refresh("v", query, table -> InputChange.CORRECTIONS)).isEqualTo(new Outcome.Changed(0, 1));
        views.weft
                .correct("shop.readings", "150", "id", "150", new Cancellation())
                .close();
        assertThat(refreshChecked(query)).isEqualTo(new Outcome.Changed(1, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT max(n) FROM shop.items                                 | it uses max
            SELECT count(DISTINCT n) FROM shop.items                      | it uses count(DISTINCT)
            SELECT sum(n::float8) FROM shop.items                         | it sums floating-point numbers
            SELECT n FROM shop.items ORDER BY n LIMIT 3                   | LIMIT
            SELECT rank() OVER (ORDER BY n) FROM shop.items               | it has a window function
            SELECT n FROM shop.items WHERE n IN (SELECT id FROM shop.kinds) | it has a sub-query
            SELECT n FROM shop.items EXCEPT SELECT id FROM shop.kinds     | it has EXCEPT
            SELECT n FROM shop.items i FULL JOIN shop.kinds k ON n = k.id | it has a full join
            SELECT n, count(*) FROM shop.items GROUP BY ROLLUP (n)        | it has grouping sets
            SELECT n FROM shop.items WHERE random() < 2                   | it uses random()
            """)
    void otherViewsAreRebuiltWithTheReason(String query, String why) {
        views.refresh("v", query);
        views.change("UPDATE items SET n = 500 WHERE id = 1");
        assertThat(refreshChecked(query))
                .isInstanceOfSatisfying(
                        Outcome.Rebuilt.class,
                        rebuilt -> assertThat(rebuilt.why()).contains(why));
    }

    @Test
    void anotherQueryOrMostlyOtherRowsMeanARebuild() {
        views.refresh("v", JOINED + " AND i.n > 5");
        assertThat(refreshChecked(JOINED + " AND i.n > 6")).asString().contains("changed its plan");
        views.change("UPDATE kinds SET name = upper(name)");
        assertThat(refreshChecked(JOINED + " AND i.n > 6")).asString().contains("most of its rows");
        views.change("UPDATE items SET n = n + 1");
        assertThat(refreshChecked(JOINED + " AND i.n > 6")).asString().contains("most of the rows that it reads");
    }

    @Test
    void aPairOfAnOldAndANewRowFailsNoRefresh() {
        String query = "SELECT 100 / (i.n - length(k.name)) FROM shop.items i JOIN shop.kinds k ON i.id = k.id + 100";
        views.refresh("v", query);
        views.change("UPDATE items SET n = 1 WHERE id = 100; UPDATE kinds SET name = hex(zeroblob(50)) WHERE id = 0");
        refreshChecked(query);
    }

    @Test
    void manyRefreshesLeaveFewFiles() throws IOException {
        views.refresh("v", ALL);
        for (int round = 0; round < 16; round++) {
            views.change("UPDATE items SET n = n + 1 WHERE id IN (0, " + (round + 1) + ")");
            assertThat(refreshChecked(ALL)).isEqualTo(new Outcome.Changed(2, 2));
            assertThat(files()).hasSizeLessThanOrEqualTo(13);
        }
    }

    @Test
    void anyDamagedOrMissingFileMeansARebuild() throws IOException {
        for (int at = 0; at < 4; at++) {
            views.refresh("v", JOINED);
            List<Path> files = List.copyOf(files().keySet());
            assertThat(files).hasSize(4);
            byte[] bytes = Files.readAllBytes(files.get(at));
            bytes[bytes.length / 3] ^= 1;
            Files.write(files.get(at), bytes);
            if (views.snapshot("v").isPresent()) {
                assertThat(views.stored("v")).isEqualTo(views.answer(JOINED));
            }
            assertThat(refreshChecked(JOINED)).isInstanceOf(Outcome.Rebuilt.class);
        }
        Files.delete(views.folder("v")
                .resolve(views.snapshot("v").orElseThrow().bag().parts().get(0).file()));
        assertThat(views.snapshot("v")).isEmpty();
        assertThat(refreshChecked(JOINED)).asString().contains("damaged or missing");
    }

    @Test
    void aReaderKeepsItsRowsThroughARebuildAndADropAndThenClearsUp() {
        views.refresh("v", ALL);
        List<String> old = views.stored("v");
        try (Job job = views.job()) {
            RelNode scan = views.store("v").open(job.session()).orElseThrow().scan(job.session());
            views.change("UPDATE items SET n = -1");
            assertThat(refreshChecked(ALL)).isInstanceOf(Outcome.Rebuilt.class);
            views.store("v").delete(new Cancellation());
            assertThat(StoredViews.lines(job.session().run(scan))).isEqualTo(old);
        }
        assertThat(views.folder("v")).doesNotExist();
    }

    @Test
    void aRefreshThatFailsLeavesTheOldRowsAndNothingElse() throws IOException {
        String query = "SELECT 1000 / (i.n + length(k.name)) FROM shop.items i JOIN shop.kinds k ON i.id = k.id";
        views.refresh("v", query);
        List<String> old = views.stored("v");
        Map<Path, Object> before = files();
        Files.writeString(views.folder("v").resolve(".weft-killed.part"), "half", UTF_8);
        views.change("UPDATE items SET n = -6 WHERE id = 1");
        assertThatThrownBy(() -> views.refresh("v", query)).hasMessageContaining("zero");
        assertThat(views.stored("v")).isEqualTo(old);
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void ofSeveralRefreshesAtOnceOneDoesTheWork() {
        views.refresh("v", JOINED);
        views.change("DELETE FROM items WHERE id < 3");
        List<CompletableFuture<Outcome>> running = IntStream.range(0, 3)
                .mapToObj(each ->
                        CompletableFuture.supplyAsync(() -> refreshChecked(JOINED), work -> new Thread(work).start()))
                .toList();
        assertThat(running)
                .extracting(CompletableFuture::join)
                .containsExactlyInAnyOrder(new Outcome.Changed(0, 3), new Outcome.Unchanged(), new Outcome.Unchanged());
    }
}
