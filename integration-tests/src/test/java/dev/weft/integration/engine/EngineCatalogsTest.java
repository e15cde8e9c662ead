package dev.weft.integration.engine;

import static dev.weft.integration.engine.Answers.explain;
import static dev.weft.integration.engine.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.MariaDbDatabase;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cluster reads a source's table as the source does, or leaves it to Weft, or is refused by name. */
class EngineCatalogsTest {
    private static PostgresDatabase crm;
    private static EngineWorkspace workspace;

    @BeforeAll
    static void connect(@TempDir Path folder) throws Exception {
        workspace = new EngineWorkspace(folder);
        crm = new PostgresDatabase();
        crm.execute("""
                CREATE TYPE mood AS ENUM ('sad', 'glad');
                CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                CREATE TABLE typed (id int, "Short" varchar(5), padded char(4), u uuid, m mood, n numeric,
                    ts timestamp(2), tz timestamptz, list int[], name text COLLATE loose, j jsonb, span interval);
                INSERT INTO typed VALUES
                    (1, 'ab', 'a', gen_random_uuid(), 'glad', 1.23456789012, '2020-01-01 01:02:03.45',
                        '2020-01-01 01:02:03.456789+05', '{1, NULL}', 'Ann', '{"b": 1.10, "a": 2}', '1 mon 2 s'),
                    (2, NULL, NULL, NULL, NULL, 100, NULL, NULL, NULL, 'ann', NULL, NULL);
                CREATE TABLE twin AS SELECT 1 AS id;
                CREATE TABLE "Twin" AS SELECT 2 AS id;
                CREATE TABLE growing AS SELECT 1.5::numeric AS n;
                CREATE TABLE shifts AS SELECT time '17:30' AS starts, time '24:00' AS ends, '23:59:59'::time(0) AS due;
                CREATE TABLE moved (id int, price numeric(8, 2));
                CREATE TABLE shrunk (id int, note text)""");
        workspace.add("crm", crm.location());
    }

    @AfterAll
    static void drop() throws Exception {
        if (workspace != null) {
            workspace.close();
            crm.close();
        }
    }

    private static void assertSame(String sql, String explained) {
        assertThat(rows(workspace.remote(), sql)).isNotEmpty().isEqualTo(rows(workspace.local(), sql));
        assertThat(explain(workspace.remote(), sql)).contains(explained);
    }

    private static void assertRefused(String sql, String... words) {
        assertThatThrownBy(() -> rows(workspace.remote(), sql)).hasMessageContainingAll(words);
    }

    @Test
    void harmlessDifferencesAreConvertedAndNoCollationDecides() {
        assertSame(
                "SELECT id, \"Short\", padded, u, m, n, ts, tz, list,"
                        + " (SELECT count(*) FROM crm.typed WHERE name = 'ann') FROM crm.typed ORDER BY id",
                "Fragment 1, sent to Trino");
    }

    @Test
    void whatTheConnectorWouldChangeIsReadLocally() {
        assertSame("SELECT j FROM crm.typed ORDER BY id", "would not read crm.typed.j exactly");
        assertSame("SELECT span FROM crm.typed ORDER BY id", "would not read crm.typed.span exactly");
        assertSame("SELECT id FROM crm.\"Twin\"", "differs only in case");
    }

    @Test
    void aNumericIsNeverRounded() throws Exception {
        rows(workspace.local(), "TABLE crm.growing");
        crm.execute("INSERT INTO growing VALUES (0.123456789)");

        assertRefused("SELECT sum(n) FROM crm.growing", "crm.growing.n has a value with more than 6 decimals");

        rows(workspace.local(), "TABLE crm.growing");
        assertThat(rows(workspace.remote(), "SELECT sum(n) FROM crm.growing")).containsExactly("1.623456789");
    }

    @Test
    void theEndOfADayIsNeverReadAsAnEarlierTime() {
        assertSame("SELECT starts FROM crm.shifts", "sent to Trino");
        assertRefused("SELECT ends FROM crm.shifts", "crm.shifts.ends", "24:00");
        assertSame("SELECT due FROM crm.shifts", "would not read crm.shifts.due exactly");
    }

    @Test
    void aCatalogWithOtherTablesIsRefusedByName() throws Exception {
        workspace.scratch().execute("CREATE TABLE moved (id int, price double)", "CREATE TABLE shrunk (id int)");
        workspace.add("other", crm.location(), workspace.scratch().name() + ".default");
        workspace.add("lost", crm.location(), "nowhere");

        assertRefused("SELECT count(*) FROM other.moved", "other.moved", "price is decimal(8,2)", "double", "catalog:");
        assertRefused("SELECT note FROM other.shrunk", "column note is text", "missing");
        assertRefused("TABLE other.twin", "Trino has no table", "default.twin");
        assertRefused("TABLE lost.twin", "the catalog nowhere for the source lost");
    }

    @Test
    void aSourceIsTheCatalogOfItsNameAndATrinoSourceItsOwn() throws Exception {
        try (TrinoTestCatalog same = TrinoTestCatalog.over(crm.location())) {
            workspace
                    .local()
                    .add(same.name(), crm.location(), new Cancellation())
                    .close();
            workspace.local().add("via", same.location(), new Cancellation()).close();
            String sql = "SELECT count(*) FROM " + same.name() + ".twin a JOIN via.shrunk b USING (id)";

            assertThat(explain(workspace.remote(), sql))
                    .contains("sent to Trino")
                    .doesNotContain("Fragment 2", "local");
        }
    }

    @Test
    void documentsAreReadThereOnlyWhereTrinosGuessHoldsForAll() throws Exception {
        try (MongoDbDatabase shop = new MongoDbDatabase()) {
            shop.insert(
                    "events",
                    "{n: 1, at: ISODate('2020-01-01T01:02:03.456Z'), homeTown: {cityName: 'Ulm'}, size: 1, code: 7, share: 0.25}",
                    "{n: 2, at: null, homeTown: {cityName: 'Aue'}, size: 2.5, share: 3, code: 'N/A', late: true}");
            workspace.add("shop", shop.location());

            assertSame(
                    "SELECT _id, n, at, share, \"homeTown.cityName\" FROM shop.events WHERE \"homeTown.cityName\" IN ('Ulm', 'Aue') ORDER BY n",
                    "sent to Trino");
            assertSame("SELECT code FROM shop.events ORDER BY n", "would not read shop.events.code exactly");
            assertRefused("SELECT sum(size) FROM shop.events", "column size", "bigint");
            assertRefused("SELECT late FROM shop.events", "column late is boolean", "missing");
        }
    }

    @Test
    void mariaDbsCollationDecidesNothing() throws Exception {
        try (MariaDbDatabase erp = new MariaDbDatabase()) {
            erp.execute("""
                    CREATE TABLE parts (name varchar(9) COLLATE utf8mb4_general_ci, n int unsigned, b tinyint(1),
                        day date, f float, changed timestamp NULL);
                    INSERT INTO parts VALUES ('nut', 1, 2, '2020-01-01', 1.2345678, '2020-01-01 01:02:03'),
                        ('Nut', 2, 0, '0000-00-00', 0, NULL), ('nut ', 3, 1, NULL, 0, NULL);
                    CREATE TABLE dated (id int, day date, at datetime NOT NULL, code int(5) zerofill);
                    INSERT INTO dated VALUES (1, '0000-00-00', '0000-00-00', 4294967295),
                        (2, '2020-01-01', '2020-01-01 10:00', 7), (3, '2021-01-01', '2021-01-01', 8)""");
            workspace.add("erp", erp.location());

            assertSame(
                    "SELECT name, sum(n), min(b), min(day) FROM erp.parts WHERE name <> 'NUT' GROUP BY 1 ORDER BY 1",
                    "sent to Trino");
            assertSame("SELECT f, changed FROM erp.parts ORDER BY n", "would not read erp.parts.f exactly");
            assertSame("SELECT code FROM erp.dated ORDER BY id", "would not read erp.dated.code exactly");
            for (String sql : List.of(
                    "SELECT count(day), count(at), min(day), min(at) FROM erp.dated",
                    "SELECT id FROM erp.dated WHERE day IS NULL",
                    "SELECT id FROM erp.dated ORDER BY at LIMIT 1")) {
                assertSame(sql, "sent to Trino");
            }
            assertSame("SELECT id FROM erp.dated WHERE day < '2020-06-01'", "WHERE \"day\" < DATE '2020-06-01'");
            assertSame("SELECT id FROM erp.dated WHERE at <= '2020-01-01 10:00'", "WHERE \"at\" <= TIMESTAMP");
        }
    }

    @Test
    void aFolderOfParquetIsAHiveSchema(@TempDir Path files) throws Exception {
        try (TrinoTestCatalog hive = TrinoTestCatalog.hive(files)) {
            hive.execute(
                    "CREATE SCHEMA sales",
                    "CREATE TABLE sales.sums WITH (format = 'PARQUET')"
                            + " AS SELECT 1 AS id, varchar 'a' AS name, 1.50 AS amount");
            try (var written = Files.list(files.resolve("meta/sales/sums"))) {
                Path file = written.filter(
                                each -> !each.getFileName().toString().startsWith("."))
                        .findFirst()
                        .orElseThrow();
                Files.copy(file, Files.createDirectory(files.resolve("own")).resolve("sums.parquet"));
            }
            workspace.add("lake", files.resolve("own").toString(), hive.name());

            assertSame("TABLE lake.sums", "\"sales\".\"sums\"");
        }
    }
}
