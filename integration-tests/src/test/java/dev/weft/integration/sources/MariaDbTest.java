package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.integration.servers.MariaDbDatabase;
import dev.weft.mediator.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is peculiar to MySQL and MariaDB. All tests share one database, the source {@code my}. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MariaDbTest {
    private static MariaDbDatabase database;
    private static Analyst analyst;

    @BeforeAll
    static void connect(@TempDir Path workspace) {
        analyst = new Analyst(workspace);
        database = new MariaDbDatabase();
        database.execute("""
                CREATE TABLE words (id int PRIMARY KEY, s varchar(20), old varchar(20) CHARSET latin1,
                  narrow char(20) CHARSET utf8mb3, u int unsigned, day date, KEY (s), KEY (old), KEY (u), KEY (day));
                INSERT INTO words (id, s) VALUES (1, 'a'), (2, 'A'), (3, 'a '), (4, 'á'), (5, 'ß'), (6, 'ss'), (7, ''),
                  (8, ' '), (9, NULL), (10, 'a\t'), (11, 'a\\'), (12, '€'), (13, '?'), (14, 'Z');
                UPDATE words SET old = s, narrow = s, u = id % 5, day = IF(id < 4, '0000-00-00', '2024-01-01');
                INSERT INTO words (id, s) VALUES (15, 'a😀'), (16, 'a😁');
                CREATE TABLE many (id int unsigned PRIMARY KEY, s varchar(20), day date, KEY (s), KEY (day))
                  SELECT seq AS id, concat('n', seq) AS s, DATE '2000-01-01' + INTERVAL seq DAY AS day FROM seq_1_to_3000;
                CREATE VIEW slow AS SELECT sleep(1000) AS n;
                CREATE VIEW endless AS SELECT seq AS n, repeat('x', 1000) AS s FROM seq_1_to_4000000000""");
        analyst.add("my", database.location());
    }

    @AfterAll
    static void drop() {
        analyst.close();
        if (database != null) {
            database.close();
        }
    }

    @Test
    void keepsTheValuesOfEveryType() {
        List<List<String>> cases = """
                tinyint(1)            | 2                        | smallint      | 2
                int(5) zerofill       | 4294967295               | bigint        | 4294967295
                bigint unsigned       | 18446744073709551615     | decimal(20,0) | 18446744073709551615
                bit                   | 1                        | boolean       | true
                bit(9)                | 257                      | bigint        | 257
                bit(64)               | 18446744073709551615     | decimal(20,0) | 18446744073709551615
                year                  | 1999                     | smallint      | 1999
                decimal(4,0) unsigned | 12                       | decimal(4,0)  | 12
                decimal(45,5)         | 1234567890123456789012345678901234567890.5 | text | 1234567890123456789012345678901234567890.50000
                float                 | 1.2345678                | real          | 1.2345678
                double                | 0.1e0 + 0.2e0            | double        | 0.30000000000000004
                double(6,2)           | 1.25                     | double        | 1.25
                date                  | '0000-00-00'             | date          | null
                date                  | '1500-03-01'             | date          | 1500-03-01
                datetime(6)           | '2024-03-31 02:30:00.000001' | timestamp | 2024-03-31T02:30:00.000001
                timestamp NULL        | '2024-03-31 02:30:00'    | timestamptz   | 2024-03-31T02:30:00Z
                timestamp NULL        | 0                        | timestamptz   | null
                time(3)               | '-838:00:01.5'           | interval      | PT-838H-1.5S
                enum('z', 'a')        | 'a'                      | text          | a
                set('z', 'a')         | 'a,z'                    | text          | z,a
                json                  | '{"a": "é"}'             | json          | {"a": "é"}
                char(5)               | 'ab'                     | text          | ab
                text CHARSET latin1   | 'é€'                     | text          | é€
                varchar(5) CHARSET utf16 | '😀'                  | text          | 😀
                uuid                  | '123e4567-e89b-12d3-a456-426614174000' | text | 123e4567-e89b-12d3-a456-426614174000
                inet6                 | '2001:db8::7'            | text          | 2001:db8::7
                geometry              | ST_GeomFromText('POINT(1 2.5)', 4326) | text | SRID=4326;POINT(1 2.5)
                """.lines()
                .map(line -> Splitter.on('|').trimResults().splitToList(line))
                .toList();
        Function<Integer, List<String>> part =
                at -> cases.stream().map(each -> each.get(at)).toList();
        database.execute(IntStream.range(0, cases.size())
                        .mapToObj(i -> "c" + i + " " + cases.get(i).get(0))
                        .collect(Collectors.joining(", ", "CREATE TABLE kinds (", ", raw binary(3));"))
                + " INSERT INTO kinds VALUES (" + String.join(", ", part.apply(1)) + ", x'ff01'), ("
                + "NULL, ".repeat(cases.size()) + "NULL)");
        String all = IntStream.range(0, cases.size())
                .mapToObj(i -> "c" + i)
                .collect(Collectors.joining(", ", "SELECT ", " FROM my.kinds"));

        assertThat(analyst.columns(all))
                .map(column -> column.replaceFirst("\\w+ ", ""))
                .isEqualTo(part.apply(2));
        assertThat(analyst.rows(all))
                .containsExactlyInAnyOrder(String.join("|", part.apply(3)), "null|".repeat(cases.size() - 1) + "null");
        assertThat(analyst.rows("SELECT raw::text FROM my.kinds WHERE raw = '\\xff0100'"))
                .containsExactly("\\xff0100");
        for (String condition : List.of(
                "c6 = 99",
                "c11 = 1.251",
                "c18 > 'b'",
                "c24 = 'junk'",
                "c25 = '2001:DB8::7'",
                "c2 - c2 - 1 > 0",
                "c7 - 13 > 0")) {
            assertThat(analyst.rows(all + " WHERE " + condition)).as(condition).isEmpty();
        }
    }

    @Test
    void aDateThatIsNoneFailsByName() {
        database.execute("CREATE TABLE odd (born date); INSERT INTO odd VALUES ('1980-00-00'), ('2023-02-31')");
        assertThatThrownBy(() -> analyst.rows("SELECT * FROM my.odd")).hasMessageContainingAll("born", "1980-00-00");
        assertThatThrownBy(() -> analyst.rows("SELECT * FROM my.odd WHERE born > '2000-01-01'"))
                .hasMessageContaining("2023-02-31");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM $ WHERE s = 'a'",
                "SELECT id FROM $ WHERE s IN ('a ', 'ss', '', 'a😀', 'a\\')",
                "SELECT id FROM $ WHERE old IN ('á', '€', '😀') OR narrow = '😀'",
                "SELECT id FROM $ WHERE old = '😀'",
                "SELECT id FROM $ WHERE old = 'á' AND narrow = old",
                "SELECT id FROM $ WHERE s NOT IN ('a', 'ß')",
                "SELECT id FROM $ WHERE s LIKE 'a_'",
                "SELECT id FROM $ WHERE old > 'a' AND s <= '€'",
                "SELECT id FROM $ WHERE day IS NULL",
                "SELECT id FROM $ WHERE day < '2024-06-01'",
                "SELECT id, NOT (day > '2024-06-01'), u - 3, (id - 9) / 2, (id - 9) % 2 FROM $ ORDER BY id LIMIT 20",
                "SELECT s, count(*) FROM $ GROUP BY s",
                "SELECT DISTINCT coalesce(old, 'A') FROM $",
                "SELECT count(DISTINCT s), min(old), max(old), max(s), min(day), avg(id), avg(u) FROM $ WHERE id > 2",
                "SELECT id FROM $ ORDER BY old DESC, id LIMIT 9",
                "SELECT a.id, b.id FROM $ a JOIN $ b ON a.s = b.s",
                "SELECT a.id, b.id FROM $ a LEFT JOIN $ b ON a.id = b.id AND b.s = 'a'",
                "SELECT a.id, b.id FROM $ a JOIN $ b ON a.day = b.day AND a.u = b.u"
            })
    void theServerGivesWeftsAnswer(String query) {
        String sql = query.replace("$", "my.words");
        List<String> expected = analyst.rowsWithoutPushdown(sql);
        assertThat(analyst.rows(sql)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(analyst.fetchedFrom("my", sql)).isEqualTo(expected.size());
    }

    @Test
    void whatTheServerWouldPassOverStillFails() {
        assertThatThrownBy(() -> analyst.rows("SELECT count(*) FROM my.words WHERE id / u > 0"))
                .hasMessageContaining("Division by zero");
        assertThatThrownBy(() -> analyst.rows("SELECT count(*) FROM my.words WHERE id * 2147483647 > 0"))
                .hasMessageContaining("out of range");
    }

    @Test
    void textsThatDifferOnlyLateStayApart() {
        database.execute(
                "CREATE TABLE essays (id int, tiny varchar(2), fits varchar(2048), body text); INSERT INTO essays SELECT seq,"
                        + " concat('😀', 4 - seq), concat(repeat('😀', 2047), 4 - seq), concat(repeat('x', 20000), 4 - seq) FROM seq_1_to_3");
        for (String column : List.of("tiny", "fits", "body")) {
            assertThat(analyst.rows("SELECT id FROM my.essays ORDER BY " + column + ", id LIMIT 2"))
                    .containsExactly("3", "2");
            assertThat(analyst.rows("SELECT count(*) FROM my.essays GROUP BY " + column))
                    .containsExactly("1", "1", "1");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WHERE s = 'n7'",
                "WHERE s IN ('n7', 'n8')",
                "WHERE id < 5",
                "WHERE day = '2000-01-05'",
                "a JOIN my.many b ON a.s = b.s WHERE a.id < 5"
            })
    void indexesServe(String rest) {
        assertThat(database.column("type", "EXPLAIN " + analyst.sentTo("my", "SELECT * FROM my.many " + rest)))
                .isSubsetOf("const", "ref", "eq_ref", "range");
    }

    @Test
    void readsKeysAndCommentsAndNoticesEveryChange(@TempDir Path cache) {
        database.execute("""
                CREATE TABLE parent (a int, b int COMMENT 'second', s text, PRIMARY KEY (b, a)) COMMENT 'Parents';
                CREATE TABLE child (x int, y int, FOREIGN KEY (y, x) REFERENCES parent (b, a));
                INSERT INTO parent VALUES (1, 2, 'a'), (3, 4, NULL); ANALYZE TABLE parent""");
        String server =
                database.location().replace(":" + database.password(), "").replace(database.name(), "");
        TableName parent = new TableName("all", database.name(), "parent");
        try (Source source = SourceProvider.of(server)
                .open(new SourceConfig("all", server, database.password(), Selection.ALL, Map.of(), cache))) {
            Cancellation none = new Cancellation();
            assertThat(source.tables(none))
                    .contains(parent)
                    .noneMatch(table -> table.schema().equals("mysql"));
            TableSchema schema = source.describe(parent, none);
            assertThat(schema.primaryKey()).containsExactly("b", "a");
            assertThat(List.of(schema.comment(), schema.columns().get(1).comment()))
                    .containsExactly("Parents", "second");
            assertThat(schema.rowEstimate()).hasValue(2);
            assertThat(source.describe(new TableName("all", database.name(), "child"), none)
                            .foreignKeys())
                    .containsExactly(new ForeignKey(List.of("y", "x"), parent, List.of("b", "a")));

            for (String change : List.of("s = 'A' WHERE a = 1", "s = 'NULL' WHERE a = 3", "a = 4 - a")) {
                TableVersion before = source.version(parent, none);
                assertThat(source.version(parent, none).isUnchangedSince(before))
                        .isTrue();
                database.execute("UPDATE parent SET " + change);
                assertThat(source.version(parent, none).isUnchangedSince(before))
                        .as(change)
                        .isFalse();
            }
        }
    }

    private static List<String> running(String view) {
        return database.column(
                "id",
                "SELECT id FROM information_schema.processlist WHERE db = database() AND info LIKE '%`" + view
                        + "`%' AND id <> connection_id()");
    }

    @Test
    void cancellingKillsTheQuery() throws Exception {
        Cancellation cancellation = new Cancellation();
        Future<?> query = CompletableFuture.runAsync(
                () -> analyst.weft.sql("SELECT * FROM my.slow", cancellation).toList());
        Waiting.until(() -> running("slow").size() == 1);
        cancellation.cancel();
        assertThatThrownBy(query::get).cause().hasMessage("Cancelled.");
        Waiting.until(() -> running("slow").isEmpty());
    }

    @Test
    void rowsStreamAndAServerThatHangsUpFailsTheQuery() {
        try (Result result = analyst.weft.sql("SELECT * FROM my.endless", new Cancellation())) {
            assertThat(result.next()).isTrue();
            database.execute("KILL " + running("endless").get(0));
            assertThatThrownBy(() -> {
                        while (result.next()) {
                            result.get(0);
                        }
                    })
                    .hasMessageContaining("The source my");
        }
    }

    @Test
    void nothingIsWritten() {
        database.execute(
                "CREATE TABLE log (n int); CREATE FUNCTION logged() RETURNS int BEGIN INSERT INTO log VALUES (1);"
                        + " RETURN 1; END; CREATE VIEW logging AS SELECT logged() AS n");
        assertThatThrownBy(() -> analyst.rows("SELECT * FROM my.logging")).isInstanceOf(WeftException.class);
        assertThat(database.column("n", "SELECT n FROM log")).isEmpty();
        assertThatThrownBy(() -> analyst.weft.writeBacks(new Cancellation()).apply("my"))
                .hasMessageContaining("cannot write to a store like my");
    }

    @Test
    void takesAJdbcUrlAndRefusesWhatItCannotHonour(@TempDir Path workspace) throws Exception {
        String url =
                database.location().replaceFirst("mariadb://(\\w+):(\\w+)@(.*)", "jdbc:mysql://$3?user=$1&password=$2");
        try (Analyst user = new Analyst(workspace)) {
            user.add("j", url);
            assertThat(user.rows("SELECT count(*) FROM j.words")).containsExactly("16");
            assertThat(Files.readString(workspace.resolve("weft.yaml"))).doesNotContain(database.password());
            assertThatThrownBy(() -> user.add("k", url + "&sslMode=REQUIRED")).hasMessageContaining("offers no TLS");
            assertThatThrownBy(() -> user.add("k", url + "&allowLoadLocalInfile=true"))
                    .hasMessageContaining("has the parameter allowLoadLocalInfile");
            assertThatThrownBy(() -> user.weft
                            .confined(List.of())
                            .add("k", url + "&sslkey=" + workspace.resolve("key"), new Cancellation()))
                    .hasMessageContaining("cannot have the parameter sslkey");
        }
    }
}
