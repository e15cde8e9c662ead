package dev.weft.integration.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the planner spares a store and a costly repair. That the answers stay right is {@link CleaningLawTest}'s part. */
class CleaningPushdownTest {
    private static final Pattern FETCHED =
            Pattern.compile("sent to crm:(?s:.*?)(?:real rows ([\\d,]+)|not fetched|fetched once)");
    private static final Cancellation NEVER = new Cancellation();
    private static PostgresDatabase database;
    private static Weft weft;

    @BeforeAll
    static void load(@TempDir Path folder) throws SQLException, IOException {
        List<String> cities = List.of(
                "Arnhem",
                "Bergen",
                "Coimbra",
                "Dresden",
                "Eindhoven",
                "Florence",
                "Gdansk",
                "Helsinki",
                "Innsbruck",
                "Jelgava");
        database = new PostgresDatabase();
        database.execute("""
                CREATE TABLE plain AS
                    SELECT id, id %% 100 AS zip, CASE WHEN id %% 7 = 0 THEN 'x' ELSE 's' || id %% 20 END AS state, id::text AS code,
                        ('{%s}'::text[])[1 + id %% 10] || CASE WHEN id %% 101 = 0 THEN 'x' ELSE '' END AS city
                    FROM generate_series(1, 20000) id;
                ALTER TABLE plain ADD PRIMARY KEY (id);
                CREATE TABLE customers (LIKE plain INCLUDING ALL); INSERT INTO customers TABLE plain;
                CREATE TABLE addresses (LIKE plain INCLUDING ALL); INSERT INTO addresses TABLE plain;
                CREATE TABLE visits AS SELECT id, 10 * id AS customer FROM generate_series(1, 500) id;
                UPDATE plain SET code = 'one' WHERE id = 1;
                ANALYZE""".formatted(String.join(",", cities)));
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(lake.resolve("cities.csv"), "name\n" + String.join("\n", cities));
        Files.writeString(lake.resolve("orders.csv"), "customer,city\n101,Bergen\n5,Bergen\n");
        Files.writeString(lake.resolve("calls.csv"), "id,customer\n1,10\n2,20\n");
        weft = Weft.open(folder.resolve("workspace"));
        weft.add("crm", database.location(), NEVER);
        weft.add("shop", database.location(), NEVER);
        weft.add("lake", lake.toString(), NEVER);
        rows(
                "CREATE RULE known_city ON crm.customers CHECK (city IN (SELECT name FROM lake.cities)) REPAIR NEAREST(0.8)");
        rows("CREATE RULE has_state ON crm.customers CHECK (state <> 'x') REPAIR DEFAULT('s0')");
        rows("CREATE RULE zip_city ON crm.addresses DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT");
    }

    @AfterAll
    static void close() throws SQLException {
        if (weft != null) {
            weft.close();
            database.close();
        }
    }

    private static List<List<Object>> rows(String query) {
        return weft.sql(query, NEVER).toList();
    }

    private static String analysis(String query) {
        return rows("EXPLAIN ANALYZE " + query).stream()
                .map(line -> line.get(0).toString())
                .collect(Collectors.joining("\n"));
    }

    private static long fetched(String query) {
        return FETCHED.matcher(analysis(query))
                .results()
                .mapToLong(found -> found.group(1) == null
                        ? 0
                        : Long.parseLong(found.group(1).replace(",", "")))
                .sum();
    }

    @Test
    void aFilterOnARepairedColumnIsSentWiderAndFindsANewMisspelling() throws SQLException {
        String query = "SELECT id FROM crm.customers WHERE city = 'Bergen'";
        assertThat(rows(query)).hasSize(2000);
        database.execute("INSERT INTO customers VALUES (20001, 1, 's1', '1', 'Bergem')");
        assertThat(rows(query)).hasSize(2001);
        assertThat(fetched(query)).isEqualTo(2001);
        assertThat(analysis(query))
                .contains("has_state: left out", "in a wider form")
                .containsPattern("known_city: rows seen 2,001, cells changed 21,");
        database.execute("DELETE FROM customers WHERE id = 20001");
    }

    @Test
    void aDependencyIsSentTheGroupsThatCouldMeetAFilter() {
        String query = "SELECT id FROM crm.addresses WHERE city = 'Bergen'";
        assertThat(rows(query)).hasSize(2000);
        assertThat(analysis(query)).contains("rows seen 2,000,");
        assertThat(analysis("SELECT city FROM crm.addresses WHERE zip = 3")).contains("rows seen 200,");
        assertThat(analysis("SELECT city FROM crm.addresses WHERE id = 101")).contains("rows seen 200,");
    }

    @Test
    void aCostlyRepairWaitsForALaterRuleAndItsFilter() {
        assertThat(analysis("SELECT city FROM crm.customers WHERE state = 's1'"))
                .containsSubsequence(
                        "has_state: on the rows as they are read; before a condition", "known_city: after 1 condition");
    }

    @Test
    void joinKeysAreStillSentAhead() {
        assertThat(fetched("SELECT c.id FROM lake.orders o JOIN crm.customers c ON c.city = o.city"))
                .isLessThan(2500);
        String byId = "SELECT c.city FROM lake.orders o JOIN crm.customers c ON c.id = o.customer";
        assertThat(rows(byId)).containsExactlyInAnyOrder(List.of("Bergen"), List.of("Florence"));
        assertThat(fetched(byId)).isLessThan(250);
        assertThat(analysis(byId)).containsPattern("known_city: rows seen [12], cells changed 1,");
    }

    @Test
    void aCorrectedTableStillGivesItsKeys() {
        weft.correct("shop.visits", "1", "customer", "7", NEVER);
        weft.correct("shop.visits", "2", "customer", null, NEVER);
        String query = "SELECT c.id FROM shop.visits v JOIN crm.plain c ON c.id = v.customer WHERE v.id < 4";
        assertThat(rows(query)).containsExactlyInAnyOrder(List.of(7L), List.of(30L));
        assertThat(fetched(query)).isEqualTo(2);

        weft.correct("lake.calls", "1", "customer", "8", NEVER);
        String fromFile = "SELECT c.id FROM lake.calls v JOIN crm.plain c ON c.id = v.customer";
        assertThat(rows(fromFile)).containsExactlyInAnyOrder(List.of(8L), List.of(20L));
        assertThat(fetched(fromFile)).isEqualTo(2);
    }

    @Test
    void correctionsAndRepairsKeepPushdownAndShieldACast() {
        weft.correct("crm.plain", "1", "code", "1", NEVER);
        assertThat(rows("SELECT id FROM crm.plain WHERE code::int < 2")).containsExactly(List.of(1L));
        assertThat(fetched("SELECT id FROM crm.plain WHERE code = '1'")).isEqualTo(1);
        String cleaned = "SELECT id FROM crm.plain WHERE city = 'Bergen' WITH CLEANING";
        assertThat(rows(cleaned)).hasSize(2000);
        assertThat(fetched(cleaned)).isLessThan(2200);
    }
}
