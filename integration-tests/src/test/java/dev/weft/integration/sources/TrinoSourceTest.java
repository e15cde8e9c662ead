package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.trino.TrinoProvider;
import dev.weft.integration.servers.MariaDbDatabase;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.mediator.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class TrinoSourceTest {
    private static final String NUMBERS = "TABLE(sequence(1, 900000000)) AS t(n)";

    @TempDir
    Path folder;

    @AutoClose
    private Analyst analyst;

    @BeforeEach
    void open() {
        analyst = new Analyst(folder.resolve("workspace"));
    }

    @Test
    void aUrlNamesASchemaACatalogOrAll() throws Exception {
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory()) {
            catalog.execute(
                    "CREATE SCHEMA sales",
                    "CREATE TABLE sales.orders COMMENT 'What was sold' AS SELECT 1 AS n",
                    "COMMENT ON COLUMN sales.orders.n IS 'How many'",
                    "CREATE TABLE gone (n int)",
                    "CREATE VIEW broken AS SELECT * FROM gone",
                    "DROP TABLE gone");
            analyst.add("c", catalog.location());
            analyst.add("s", catalog.location() + "/SALES");
            assertThat(analyst.tables()).containsExactly("c.broken", "c.sales.orders", "s.orders");
            assertThatThrownBy(() -> analyst.rows("SELECT * FROM c.broken")).hasMessageContaining("source c");
            SourceConfig config = new SourceConfig("s", catalog.location(), null, Selection.ALL, Map.of(), folder);
            try (Source source = new TrinoProvider().open(config)) {
                TableSchema orders = source.describe(new TableName("s", "sales", "orders"), new Cancellation());
                assertThat(orders.comment()).isEqualTo("What was sold");
                assertThat(orders.columns()).extracting(Column::comment).containsExactly("How many");
                assertThat(orders.rowEstimate()).hasValue(1);
            }
            PostgresDatabase dropped = new PostgresDatabase();
            dropped.close();
            try (TrinoTestCatalog broken = TrinoTestCatalog.over(dropped.location());
                    Result added = analyst.weft.add("every", catalog.cluster(), new Cancellation())) {
                assertThat(added.notes()).anyMatch(note -> note.contains(broken.name() + " is left out"));
                assertThat(analyst.rows("SELECT n FROM every." + catalog.name() + ".sales.orders"))
                        .containsExactly("1");
            }
        }
    }

    @Test
    void theVersionFollowsTheRowsButNotTheirOrder() throws Exception {
        List<String> tables = List.of(
                "(1, 'x'), (2, 'y')",
                "(1, 'y'), (2, 'x')",
                "(1, 'x'), (2, 'y'), (1, 'x'), (1, 'x')",
                "(1, 'x'), (2, 'y'), (2, 'y'), (2, 'y')",
                "(varchar '', CAST(NULL AS varchar))",
                "(CAST(NULL AS varchar), varchar '')",
                "(0e0, ARRAY[0, NULL])",
                "(-0e0, ARRAY[0, NULL])",
                "(0e0, ARRAY[NULL, 0])",
                "(MAP(ARRAY[1], ARRAY[timestamp '2020-01-01 00:00:00.000000001']), empty_approx_set())",
                "(MAP(ARRAY[1], ARRAY[timestamp '2020-01-01 00:00:00.000000002']), empty_approx_set())");
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory();
                Source source = new TrinoProvider()
                        .open(new SourceConfig("s", catalog.location(), null, Selection.ALL, Map.of(), folder))) {
            Set<String> tokens = new HashSet<>();
            for (String rows : tables) {
                assertThat(tokens.add(token(source, catalog, rows))).as(rows).isTrue();
            }
            assertThat(tokens).doesNotContain("").contains(token(source, catalog, "(2, 'y'), (1, 'x')"));
            assertThat(token(source, catalog, "(1 / 0, 'x')")).isEmpty();
        }
    }

    private static String token(Source source, TrinoTestCatalog catalog, String rows) throws Exception {
        catalog.execute("CREATE OR REPLACE VIEW t AS SELECT * FROM (VALUES " + rows + ") v(a, b)");
        return source.version(new TableName("s", "", "t"), new Cancellation()).token();
    }

    @Test
    void aQueryEndsOnTheClusterAndNeverLooksCompleteWhenItIsNot() throws Exception {
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory()) {
            catalog.execute(
                    "CREATE VIEW endless AS SELECT n FROM " + NUMBERS,
                    "CREATE VIEW slow AS SELECT max(sha512(to_utf8(CAST(n AS varchar)))) AS n FROM " + NUMBERS,
                    "CREATE VIEW late AS SELECT 1 / (n - 200000) AS n FROM TABLE(sequence(1, 200000)) AS t(n)");
            analyst.add("s", catalog.location());

            Cancellation cancellation = new Cancellation();
            Future<?> cancelled = started(catalog, cancellation);
            cancellation.cancel();
            assertThatThrownBy(cancelled::get).cause().hasMessage("Cancelled.");
            Waiting.until(() -> catalog.runningQueries().isEmpty());

            Future<?> killed = started(catalog, new Cancellation());
            catalog.killQueries();
            assertThatThrownBy(killed::get).cause().hasMessageContainingAll("source s", "the test is over");

            try (Result rows = analyst.weft.sql("SELECT * FROM s.endless", new Cancellation())) {
                assertThat(rows.next()).isTrue();
                assertThat(catalog.runningQueries()).hasSize(1);
            }
            Waiting.until(() -> catalog.runningQueries().isEmpty());

            assertThatThrownBy(() -> analyst.rows("SELECT * FROM s.late")).hasMessageStartingWith("Division by zero");
        }
    }

    private Future<?> started(TrinoTestCatalog catalog, Cancellation cancellation) throws Exception {
        Future<?> query = CompletableFuture.supplyAsync(
                () -> analyst.weft.sql("SELECT * FROM s.slow", cancellation).toList());
        Waiting.until(() -> query.isDone() || !catalog.runningQueries().isEmpty());
        return query;
    }

    /** The file of one partition is no Parquet, so a query that opens it fails. */
    @Test
    void hiveSkipsPartitionsThroughTheReadingExpressions() throws Exception {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        try (TrinoTestCatalog catalog = TrinoTestCatalog.hive(lake)) {
            catalog.execute(
                    "CREATE SCHEMA default",
                    "CREATE TABLE t WITH (format = 'PARQUET', partitioned_by = ARRAY['v', 'c', 'tiny', 'at']) AS"
                            + " SELECT n, v, CAST(v AS char(3)) AS c, CAST(n AS tinyint) AS tiny, TIMESTAMP"
                            + " '2024-01-01 00:00:00.000' + n * INTERVAL '1' DAY AS at FROM (VALUES (1, 'a'), (2, 'b')) t(n, v)",
                    "CREATE TABLE plain WITH (format = 'CSV') AS SELECT CAST('a,\"b' AS varchar) AS s");
            try (var files = Files.walk(lake)) {
                for (Path file : files.filter(each -> each.toString().contains("v=b") && Files.isRegularFile(each))
                        .toList()) {
                    Files.writeString(file, "This was overwritten.");
                }
            }
            analyst.add("s", catalog.location());
            assertThatThrownBy(() -> analyst.rows("SELECT sum(n) FROM s.t")).hasMessageContaining("source s");
            for (String filter : List.of("v IN ('a', 'x')", "c = 'a'", "tiny < 2", "\"at\" < '2024-01-03'")) {
                assertThat(analyst.rows("SELECT sum(n) FROM s.t WHERE " + filter))
                        .containsExactly("1");
            }
            assertThat(analyst.rows("SELECT s FROM s.plain")).containsExactly("a,\"b");
        }
    }

    @Test
    void aCollationOfMariaDbBehindTrinoChangesNoAnswer() throws Exception {
        try (MariaDbDatabase maria = new MariaDbDatabase();
                TrinoTestCatalog catalog = TrinoTestCatalog.over(maria.location())) {
            maria.execute("CREATE TABLE t (s varchar(9) COLLATE latin1_swedish_ci)");
            maria.execute("INSERT INTO t VALUES ('apple'), ('APPLE'), ('ápple'), ('apple '), ('Zebra')");
            assertComparesByCodePoint(catalog.location() + "/" + maria.name());
        }
    }

    @Test
    void aCollationOfMongoDbBehindTrinoChangesNoAnswer() throws Exception {
        try (MongoDbDatabase mongo = new MongoDbDatabase();
                TrinoTestCatalog catalog = TrinoTestCatalog.over(mongo.location())) {
            mongo.database().runCommand(Document.parse("{create: 't', collation: {locale: 'en', strength: 1}}"));
            mongo.insert("t", "{s: 'apple'}", "{s: 'APPLE'}", "{s: 'äpple'}", "{s: 'apple '}", "{s: 'Zebra'}");
            assertComparesByCodePoint(
                    catalog.location() + "/" + mongo.database().getName());
        }
    }

    private void assertComparesByCodePoint(String location) {
        analyst.add("s", location);
        assertThat(analyst.rows("SELECT s FROM s.t WHERE s = 'apple'")).containsExactly("apple");
        assertThat(analyst.sentTo("s", "SELECT s FROM s.t WHERE s = 'apple'")).contains("\"s\" IN ('apple')");
        assertThat(analyst.rows("SELECT s FROM s.t WHERE s <> 'apple' AND s > 'Z' ORDER BY s LIMIT 2"))
                .containsExactly("Zebra", "apple ");
        assertThat(analyst.rows("SELECT count(DISTINCT s), min(s) FROM s.t WHERE s NOT IN ('😀')"))
                .containsExactly("5|APPLE");
        assertThat(analyst.rows("SELECT count(*) FROM s.t a, s.t b WHERE a.s = 'apple' AND a.s <= b.s"))
                .containsExactly("3");
    }

    @Test
    void joinKeysThatFillMoreThanOneStatementAreStillSent() throws Exception {
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory()) {
            String padding = "x".repeat(1000);
            catalog.execute("CREATE TABLE t AS SELECT concat(CAST(n AS varchar), '" + padding
                    + "') AS k FROM TABLE(sequence(1, 30000)) AS t(n)");
            Path keys = Files.write(
                    folder.resolve("keys.csv"),
                    IntStream.rangeClosed(0, 1100)
                            .mapToObj(n -> n == 0 ? "k" : n + padding)
                            .toList());
            analyst.add("s", catalog.location());
            analyst.add("f", keys.toString());
            assertThat(analyst.fetchedFrom("s", "SELECT k FROM s.t JOIN f.keys USING (k)"))
                    .isEqualTo(1100);
        }
    }
}
