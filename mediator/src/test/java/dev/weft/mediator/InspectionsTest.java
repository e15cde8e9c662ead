package dev.weft.mediator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.sql.Statement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each of 100 customers has 3 orders, and every other one lives in Oslo. Customer 10 has its city misspelt, and 8 more
 * orders name customers that do not exist. So do 6 visits, whose table declares no key of any kind.
 */
class InspectionsTest {
    private static final String JOINED = " FROM shop.orders o JOIN shop.customers c ON o.customer_id = c.id";

    @AutoClose
    private static StoredViews shop;

    private static Weft weft;

    @BeforeAll
    static void write(@TempDir Path folder) {
        shop = new StoredViews(folder, """
                    CREATE TABLE customers (id integer PRIMARY KEY, zip text, city text);
                    CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer REFERENCES customers (id), total integer);
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 308)
                    INSERT INTO orders SELECT i, iif(i > 300, i * 31, (i - 1) / 3 + 1), i * 7 % 53 FROM n;
                    INSERT INTO customers SELECT id, 'N' || (id % 4), iif(id = 10, 'Olso', iif(id % 2, 'Bergen', 'Oslo'))
                    FROM orders WHERE id <= 100;
                    CREATE TABLE visits AS SELECT iif(id % 50, id % 100 + 1, 100 + id / 50) AS guest FROM orders;
                    """);
        weft = shop.weft;
    }

    /** The impact of each cell, by its table, row and column. */
    private static Map<String, Double> impacts(String query, boolean undoubtedToo) {
        try (Job job = shop.job()) {
            var impacts = job.quality().lineage(job.session()).impacts(job.plan(new Statement.Query(query, 0)));
            return job.session().run(impacts.plan(undoubtedToo)).toList().stream()
                    .collect(Collectors.toMap(
                            row -> row.get(0).toString().replaceAll(".*\\.", "") + " " + row.get(1) + " " + row.get(2),
                            row -> (Double) row.get(4)));
        }
    }

    private static Result quality(String query) {
        return weft.quality(query, SqlOptions.DEFAULT, new Cancellation());
    }

    private static Result why(String query, long row, String column) {
        return weft.why(query, row, column, SqlOptions.DEFAULT, new Cancellation());
    }

    private static String printed(Format format, boolean inColour, String query) throws IOException {
        var out = new ByteArrayOutputStream();
        try (Result result = quality(query)) {
            format.write(result, new Screen(inColour, Integer.MAX_VALUE), out);
        }
        return out.toString(UTF_8);
    }

    @Test
    void aCellTouchesItsValuesAndEveryCellOfTheRowsThatItJoins() {
        assertThat(impacts("SELECT c.city, o.total" + JOINED + " WHERE o.id IN (28, 29)", true))
                .containsEntry("customers 10 city", 2.0)
                .containsEntry("customers 10 id", 4.0)
                .containsEntry("orders 28 total", 1.0)
                .containsEntry("orders 28 customer_id", 2.0)
                .hasSize(8);
    }

    @Test
    void aKeyBehindManyRowsOfASumOutranksOneBehindFew() {
        assertThat(impacts("SELECT sum(o.total)" + JOINED + " WHERE o.id <= 4", true))
                .containsEntry("customers 1 id", 3.0)
                .containsEntry("customers 2 id", 1.0);
    }

    @Test
    void aCellThatLosesRowsTouchesAllTheirCells() {
        Map<String, Double> impacts = impacts("SELECT o.id, o.total" + JOINED + " WHERE c.city = 'Oslo'", false);
        assertThat(impacts).containsEntry("customers 10 city", 6.0).hasSize(9);
        assertThat(impacts.get("orders 305 customer_id")).isCloseTo(1, within(0.3));
    }

    @Test
    void aKeyThatOnlyTheQueryShowsToDangleCountsToo() {
        assertThat(impacts("SELECT id, zip FROM shop.visits JOIN shop.customers ON guest = id", false))
                .hasSize(6)
                .allSatisfy((cell, impact) -> assertThat(cell + " " + impact).matches("visits \\w+#1 guest 2.0"));
    }

    @Test
    void onlyTheRowsThatALimitShowsCount() {
        assertThat(impacts("SELECT city FROM shop.customers ORDER BY id LIMIT 9", false))
                .isEmpty();
        assertThat(impacts("SELECT city FROM shop.customers LIMIT 10", false)).containsOnlyKeys("customers 10 city");
    }

    @Test
    void aQueryOfNoTableHasNoSources() {
        assertThat(impacts("SELECT 1", true)).isEmpty();
        assertThat(why("SELECT 1", 1, "1").toList()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            0; SELECT * FROM shop.customers
            1; SELECT id FROM shop.customers WHERE city = 'Oslo'
            0; SELECT id FROM shop.customers WHERE city = 'Bergen'
            0; SELECT id FROM shop.customers WHERE city LIKE 'O%'
            1; SELECT id FROM shop.customers WHERE city = 'Oslo' ORDER BY id LIMIT 5
            0; SELECT id FROM shop.customers WHERE city = 'Oslo' ORDER BY id LIMIT 4
            1; SELECT id FROM shop.customers WHERE city = 'Oslo' UNION SELECT 0
            8; SELECT o.id JOINED
            8; SELECT o.id FROM shop.orders o, shop.customers c WHERE customer_id = c.id
            8; SELECT id FROM shop.orders WHERE customer_id IN (SELECT id FROM shop.customers)
            8; SELECT sum(total), CLEANLINESS(sum(total)) JOINED GROUP BY city HAVING count(*) > 2
            6; SELECT city FROM shop.visits JOIN shop.customers ON guest = id
            0; SELECT city FROM shop.orders o JOIN shop.customers c ON total + 70 = c.id
            2; SELECT o.id JOINED WHERE o.id > 306
            3; SELECT o.id JOINED WHERE city = 'Oslo' AND o.id <= 300
            3; SELECT zip, count(*) JOINED WHERE city = 'Oslo' AND o.id <= 300 GROUP BY zip ORDER BY zip DESC LIMIT 1
            0; SELECT zip, count(*) JOINED WHERE city = 'Oslo' AND o.id <= 300 GROUP BY zip ORDER BY zip LIMIT 1
            0; SELECT o.id FROM shop.orders o LEFT JOIN shop.customers c ON customer_id = c.id
            """)
    void estimatesTheRowsThatSuspectCellsLose(long lost, String query) {
        try (Result result = quality(query.replace(" JOINED", JOINED))) {
            assertThat(result.rowsLost()).hasValue(lost);
            assertThat(result.notes().stream().filter(note -> note.startsWith("rows_lost: about " + lost + ".")))
                    .hasSize(lost > 0 ? 1 : 0);
        }
    }

    @Test
    void marksSuspectValuesWithoutColourAndSumsUp() throws IOException {
        String query = "SELECT city, count(*) AS n FROM shop.customers GROUP BY city ORDER BY n";
        assertThat(printed(Format.TABLE, false, query))
                .containsPattern("Olso \\[\\?1] +\\[\\?1] 1\nOslo +49\nBergen +50\n\\(3 rows\\)\n")
                .contains("behind 2 of 6 values, in 1 row.")
                .doesNotContain("\033");
        assertThat(printed(Format.TABLE, true, query)).contains("\033[1;31mOlso [?1]\033[0m");
    }

    @Test
    void otherFormatsGetColumns() throws IOException {
        String query = "SELECT city, id AS city_suspects FROM shop.customers WHERE id = 10";
        assertThat(printed(Format.CSV, false, query))
                .startsWith("city,city_suspects,city_cleanliness,city_suspects_2,city_suspects_cleanliness,")
                .containsPattern("\nOlso,10,0\\.[0-4]\\d*,1,0\\.99\\d*,0\n");
        assertThat(printed(Format.JSON, false, query)).contains("\"city_suspects_2\":1");
    }

    @Test
    void theRowsAreThoseOfThePlainQuery() {
        String query = "SELECT c.city, o.total" + JOINED + " ORDER BY o.total * 2 DESC, o.id LIMIT 40 OFFSET 3";
        assertThat(quality(query).toList())
                .isEqualTo(weft.sql(query, new Cancellation()).toList());
    }

    @Test
    void whyListsTheSourcesOfTheRowThatWasShownThere() {
        String query = "SELECT 'same' AS word" + JOINED + " WHERE city <> 'Bergen' LIMIT 20";
        try (Result result = quality(query)) {
            for (int row = 1; row <= 13; row++) {
                assertThat(result.next()).isTrue();
                assertThat(result.suspects(0)).isEqualTo(row == 13 ? 1 : 0);
            }
        }
        List<List<Object>> sources = why(query, 13, "WORD").toList();
        assertThat(sources.stream().map(row -> row.subList(1, 4) + " " + row.get(5) + " " + row.get(7)))
                .startsWith("[10, city, Olso] filter Oslo")
                .containsExactlyInAnyOrder(
                        "[10, city, Olso] filter Oslo", "[28, customer_id, 10] join null", "[10, id, 10] join null");
        assertThat((Double) sources.get(0).get(4)).isLessThan(0.5);
        assertThat(sources.get(0).get(6)).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0; city; Rows count from 1
            101; city; the result has 100 rows
            1; 4; from 1 to 3
            1; citty; Did you mean
            1; id; Several columns
            """)
    void refusesACellThatIsNotThere(long row, String column, String message) {
        assertThatThrownBy(() -> why("SELECT id, city, id FROM shop.customers", row, column))
                .hasMessageContaining(message);
    }
}
