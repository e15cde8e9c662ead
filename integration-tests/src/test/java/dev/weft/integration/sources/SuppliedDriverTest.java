package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.source.TableSchema;
import dev.weft.integration.servers.HsqlDatabase;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that Weft reaches only through the jar that it is given. */
class SuppliedDriverTest {
    @TempDir
    static Path folder;

    private static HsqlDatabase database;

    @AutoClose
    private static Analyst analyst;

    @BeforeAll
    static void connect() throws Exception {
        database = new HsqlDatabase(folder);
        database.execute(
                List.of(
                        "CREATE SCHEMA other",
                        "CREATE TABLE other.parent (a int, b int, PRIMARY KEY (b, a))",
                        "COMMENT ON TABLE other.parent IS 'Parents'",
                        "CREATE TABLE child (x int, y int, FOREIGN KEY (y, x) REFERENCES other.parent (b, a))",
                        "CREATE TABLE kinds (tiny tinyint, wide decimal(50,10), t time(3), stamp timestamp(6), fine timestamp(9),"
                                + " old date, essay clob, list int array, id uuid, span interval day)",
                        "INSERT INTO kinds VALUES (7, 1234567890123456789012345678901234567890.5, '10:00:00.125',"
                                + " '2024-03-31 02:30:00.000001', '2024-01-01 00:00:00.123456789', '1900-03-01', 'long', ARRAY[1, 2],"
                                + " '123e4567-e89b-12d3-a456-426614174000', 3)",
                        "CREATE TABLE numbers AS (SELECT n FROM UNNEST(SEQUENCE_ARRAY(1, 6000, 1)) AS s(n)) WITH DATA",
                        "CREATE VIEW slow AS SELECT count(*) AS n FROM numbers a, numbers b, numbers c WHERE a.n + b.n + c.n > 0"));
        analyst = new Analyst(folder.resolve("workspace"));
        analyst.add("h", database.location());
    }

    @Test
    void whatNoTypeHoldsWholeIsText() {
        assertThat(analyst.rows("SELECT tiny, wide, t, stamp, fine, old, essay, list, id, span FROM h.kinds"))
                .containsExactly(
                        "7|1234567890123456789012345678901234567890.5000000000|10:00:00.125|2024-03-31T02:30:00.000001"
                                + "|2024-01-01 00:00:00.123456789|1900-03-01|long|{1,2}|123e4567-e89b-12d3-a456-426614174000|3");
        assertThat(analyst.rows("SELECT count(*) FROM h.kinds WHERE tiny < 300 AND wide > 1"))
                .containsExactly("1");
    }

    @Test
    void longListsAreSplitOrBecomeRanges() {
        IntFunction<String> odd = count -> IntStream.range(0, count)
                .mapToObj(i -> String.valueOf(2 * i + 1))
                .collect(Collectors.joining(",", "SELECT n FROM h.numbers WHERE n IN (", ")"));
        assertThat(analyst.fetchedFrom("h", odd.apply(1500))).isEqualTo(1500);
        assertThat(analyst.fetchedFrom("h", odd.apply(2500))).isEqualTo(4999);
        assertThat(analyst.rows(odd.apply(2500))).hasSize(2500);
    }

    @Test
    void readsSchemasKeysAndComments() {
        String location = database.location().replace(";password=" + HsqlDatabase.PASSWORD, "");
        Map<String, Object> options =
                Map.of(SourceConfig.DRIVER, List.of(HsqlDatabase.driver().toString()));
        TableName parent = new TableName("h", "OTHER", "PARENT");
        try (Source source = SourceProvider.of(location)
                .open(new SourceConfig("h", location, HsqlDatabase.PASSWORD, Selection.ALL, options, folder))) {
            assertThat(source.tables(new Cancellation()))
                    .map(TableName::local)
                    .containsExactly("CHILD", "KINDS", "NUMBERS", "SLOW", "OTHER.PARENT");
            TableSchema schema = source.describe(parent, new Cancellation());
            assertThat(schema.primaryKey()).containsExactly("B", "A");
            assertThat(schema.comment()).isEqualTo("Parents");
            assertThat(source.describe(TableName.of("h", "CHILD"), new Cancellation())
                            .foreignKeys())
                    .containsExactly(new ForeignKey(List.of("Y", "X"), parent, List.of("B", "A")));
        }
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void cancellingStopsTheDatabase() throws Exception {
        Callable<Boolean> isCounting = () -> Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals("org.hsqldb.QuerySpecification")
                        && frame.getMethodName().equals("buildResult"));
        // A connection of the first source keeps the database open when the cancelled one is closed.
        analyst.add("second", database.location());
        analyst.rows("SELECT * FROM h.child");
        analyst.rows("EXPLAIN SELECT * FROM second.slow");
        Cancellation cancellation = new Cancellation();
        Future<?> query = CompletableFuture.runAsync(() ->
                analyst.weft.sql("SELECT * FROM second.slow", cancellation).toList());
        Waiting.until(isCounting);
        cancellation.cancel();
        assertThatThrownBy(query::get).cause().hasMessage("Cancelled.");
        Waiting.until(() -> !isCounting.call());
    }

    @Test
    void theDriverIsKeptAndThePasswordIsNot() throws Exception {
        assertThat(Files.readString(folder.resolve("workspace/weft.yaml")))
                .contains(HsqlDatabase.driver().toString())
                .doesNotContain("sesame");
        assertThatThrownBy(() -> analyst.add("bad", database.location().replace("sesame", "barley")))
                .hasMessageStartingWith("Cannot log in to the source bad")
                .hasMessageNotContaining("barley");
    }

    private static void assertRefused(Weft weft, String location, List<Path> driver, String message) {
        assertThatThrownBy(() -> weft.add(SourceRequest.of("x", location).withDriver(driver), new Cancellation()))
                .hasMessageContaining(message);
    }

    @Test
    void onlyAJarThatTheUserNamesIsLoaded() {
        List<Path> driver = List.of(HsqlDatabase.driver());
        assertRefused(analyst.weft, database.location(), List.of(), "--driver FILE.jar");
        assertRefused(analyst.weft, database.location(), List.of(folder.resolve("gone.jar")), "There is no file");
        assertRefused(analyst.weft, database.location(), List.of(folder.resolve("db.script")), "No JDBC driver in");
        assertRefused(analyst.weft, "jdbc:sqlite:" + folder.resolve("a.db"), driver, "needs no driver");
        assertRefused(analyst.weft.confined(List.of()), database.location(), driver, "through the server");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://h/d",
                "jdbc:mariadb://h/d",
                "jdbc:postgresql://h/d",
                "jdbc:trino://h",
                "jdbc:sqlite:/a.db",
                "jdbc:h2:/a.db"
            })
    void oneProviderTakesALocation(String location) {
        assertThat(SourceProvider.all())
                .filteredOn(provider -> provider.accepts(location))
                .hasSize(1);
    }
}
