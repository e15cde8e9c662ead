package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Lake;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The orders' timeliness on January 11th, by hand:
 *
 * <pre>
 * order   currency     volatility    timeliness
 * 1       10 + 0       20 + 0        0.5
 * 2       2 + 2        14 + 2        0.75
 * 3       10 + 0       5 + 0         0
 * 4       8 + NULL     10 + NULL     0.2
 * 5       has no record              NULL
 * </pre>
 */
class MeasuresTest {
    private static final String SETTINGS = """
            sources:
              lake:
                location: lake
                tables:
                  orders:
                    missing: {quantity: [0], due: [1900-01-01]}
                    timeliness:
                      from: status_log
                      on: {status_id: id}
                      updated: changed
                      expires: expires
                      age: age
                      delivered: 2026-01-11
                  prices:
                    missing: {note: [tba]}
                    timeliness:
                      updated: seen
                      shelf_life: 10 days
                      delivered: asked
                      columns:
                        stock: {shelf_life: 4 days, sensitivity: 2}
                  news:
                    timeliness: {updated: day, shelf_life: 1000 days}
                  words:
                    timeliness: {updated: contry, shelf_life: 1 day}
            """;

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void writeTables(@TempDir Path root) throws IOException {
        lake = new Lake(root);
        lake.write(
                "orders",
                "no,status,status_id,customer,quantity,submitted,shipped,due",
                "1,Pending,11,7,3,2026-01-01,2026-01-03,2026-02-01",
                "2,Pending,12,8,0,2026-01-05,2026-01-04,1900-01-01",
                "3,Shipped,13,7,5,2026-01-02,2026-01-06,2026-02-01",
                "4,Pending,14,9,1,2026-01-03,2026-01-09,",
                "5,N/A,15,9,,2026-01-04,,2026-02-01");
        lake.write(
                "status_log",
                "id,changed,expires,age",
                "11,2026-01-01,2026-01-21,0",
                "11,2025-01-01,2025-01-21,0",
                "12,2026-01-09,2026-01-23,2",
                "13,2026-01-01,2026-01-06,0",
                "14,2026-01-03,2026-01-13,");
        lake.write(
                "customers",
                "id,email,phone,country",
                "7,a@b.no,555 01,NA",
                "8,unknown,NA,NO",
                "9, ,-,DE",
                "10,c@d.de,555 02,n/a");
        lake.write(
                "prices",
                "item,price,stock,seen,asked,note",
                "a,1,1,2026-01-01 00:00:00,2026-01-03 00:00:00,TBA",
                "b,2,2,2026-01-05 00:00:00,2026-01-03 00:00:00,unknown",
                "c,3,3,,2026-01-03 00:00:00,");
        lake.write("news", "title,day", "old," + LocalDate.now(ZoneOffset.UTC).minusDays(250));
        lake.write(
                "words",
                "id,country,state,surname,pain,sign,element,city",
                "1,NA,NA,Null,none,-,Na,None",
                "2,NO,TX,NULL,mild,+,Fe,Oslo",
                "3,DE,NY,Smith,severe,+,O,Paris");
        Files.writeString(root.resolve("weft.yaml"), SETTINGS);
        lake.sql("CREATE VIEW pending AS SELECT no, upper(status) AS state FROM lake.orders WHERE status = 'Pending'");
        lake.sql("CREATE VIEW fresh AS SELECT no FROM lake.orders WITH QUALITY AS TIMELINESS(status) >= 0.5");
        lake.sql("CREATE VIEW places AS SELECT id, country AS place, phone FROM lake.customers");
    }

    /** Rows are parted by commas and values by spaces. */
    private static String answer(String query) {
        return lake.sql(query).stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof Double share
                                ? BigDecimal.valueOf(share)
                                        .setScale(2, RoundingMode.HALF_UP)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                : String.valueOf(value))
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining(", "));
    }

    /** C, T, A, T+C and T+A of DQ2S's table 2, then the query of its section 3. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT no, COMPLETENESS(status, quantity, shipped, due) FROM lake.orders ORDER BY no | 1 1, 2 0.5, 3 1, 4 0.75, 5 0.25
            SELECT no, TIMELINESS(status) FROM lake.orders ORDER BY no | 1 0.5, 2 0.75, 3 0, 4 0.2, 5 null
            SELECT no, ACCURACY(shipped > submitted) FROM lake.orders ORDER BY no | 1 1, 2 0, 3 1, 4 1, 5 null
            SELECT no, TIMELINESS(status), COMPLETENESS(email, phone, country) FROM lake.orders JOIN lake.customers ON customer = id ORDER BY no | 1 0.5 1, 2 0.75 0.33, 3 0 1, 4 0.2 0.33, 5 null 0.33
            SELECT no, TIMELINESS(o.status), ACCURACY(shipped > submitted) FROM lake.customers c JOIN lake.orders o ON customer = id WHERE country <> 'DE' ORDER BY no | 1 0.5 1, 2 0.75 0, 3 0 1
            SELECT no, TIMELINESS(status) FROM lake.orders WHERE status = 'Pending' WITH QUALITY AS TIMELINESS(status) <= 0.5 ORDER BY no | 1 0.5, 4 0.2
            """)
    void answersThePapersQueries(String query, String expected) {
        assertThat(answer(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT COMPLETENESS(country), COMPLETENESS(state), COMPLETENESS(surname), COMPLETENESS(pain), COMPLETENESS(sign), COMPLETENESS(element), COMPLETENESS(city) FROM lake.words WHERE id < 3 ORDER BY id | 1 0 1 1 1 1 0, 1 1 0 1 1 1 1
            SELECT COMPLETENESS(*) FROM lake.customers ORDER BY id | 1, 0.5, 0.5, 0.75
            SELECT avg(COMPLETENESS(*)) FROM lake.customers | 0.69
            SELECT COMPLETENESS(place), COMPLETENESS(phone) FROM places WHERE id < 9 ORDER BY id | 1 1, 1 0
            SELECT COMPLETENESS(note) FROM lake.prices ORDER BY item | 0, 1, 0
            SELECT COMPLETENESS('a', NULL, 'n/a', 1) | 0.5
            SELECT COMPLETENESS('a', chr(160), concat(chr(160), 'N/A'), 1) | 0.5
            SELECT id FROM lake.customers c WHERE EXISTS (SELECT FROM lake.orders WHERE customer = c.id AND COMPLETENESS(c.country, c.phone) = 1) | 7
            SELECT avg(ACCURACY(shipped > submitted)), avg(TIMELINESS(status)) FROM lake.orders | 0.75 0.36
            SELECT TIMELINESS(price), TIMELINESS(stock), TIMELINESS(price * stock) FROM lake.prices ORDER BY item | 0.8 0.25 0.25, 1 1 1, null null null
            SELECT TIMELINESS(title), TIMELINESS(day, INTERVAL '1000 days'), TIMELINESS(day, day + 1000) FROM lake.news | 0.75 0.75 0.75
            SELECT TIMELINESS(changed, expires, age, 2, '2026-01-11'), TIMELINESS(changed, '8 days', 0, 1, DATE '2026-01-11') FROM lake.status_log WHERE id = 12 | 0.56 0.75
            SELECT no, TIMELINESS(state) FROM pending ORDER BY TIMELINESS(state) DESC LIMIT 2 | 2 0.75, 1 0.5
            SELECT * FROM pending WHERE TIMELINESS(state) > 0.5 | 2 PENDING
            SELECT status, TIMELINESS(status) FROM lake.orders GROUP BY status ORDER BY 1 | N/A null, Pending 0.48, Shipped 0
            SELECT id, TIMELINESS(status) FROM lake.customers LEFT JOIN lake.orders ON customer = id WHERE id IN (8, 10) ORDER BY id | 8 0.75, 10 null
            SELECT no FROM lake.orders JOIN lake.prices ON no = price AND TIMELINESS(status) > TIMELINESS(stock) | 1
            SELECT TIMELINESS(n) FROM (SELECT no AS n FROM lake.orders UNION ALL SELECT price FROM lake.prices) u WHERE n = 1 ORDER BY 1 | 0.5, 0.8
            SELECT TIMELINESS(n) FROM (SELECT no AS n FROM lake.orders UNION SELECT price FROM lake.prices) u WHERE n = 1 | 0.65
            SELECT TIMELINESS(n) FROM (SELECT no AS n FROM lake.orders EXCEPT SELECT price FROM lake.prices) u ORDER BY n | 0.2, null
            SELECT TIMELINESS(status), CLEANLINESS(no) = (SELECT CLEANLINESS(no) FROM lake.orders LIMIT 1) FROM lake.orders ORDER BY no LIMIT 1 | 0.5 true
            """)
    void measuresAreOrdinaryExpressions(String query, String expected) {
        assertThat(answer(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT no FROM lake.orders ORDER BY no DESC LIMIT 2 WITH QUALITY AS TIMELINESS(status) > 0.1 | 4, 2
            SELECT no FROM lake.orders ORDER BY 1 DESC WITH QUALITY AS TIMELINESS(status) > 0.1 LIMIT 1 OFFSET 1 | 2
            SELECT no FROM lake.orders WITH CLEANING WITH QUALITY AS TIMELINESS(status) > 0.5 | 2
            SELECT no FROM lake.orders WITH QUALITY AS TIMELINESS(status) > 0.1 WITH CLEANING CONFIDENCE 0.8 ORDER BY no LIMIT 1 | 1
            SELECT no, TIMELINESS(status) AS t FROM lake.orders o WITH QUALITY AS t > 0.1 AND o.quantity > 1 | 1 0.5
            SELECT * FROM lake.customers WITH QUALITY AS COMPLETENESS(*) = 1 | 7 a@b.no 555 01 NA
            SELECT customer, sum(quantity) AS quantity FROM lake.orders GROUP BY customer WITH QUALITY AS avg(COMPLETENESS(quantity)) = 1 AND quantity = 8 | 7 8
            SELECT count(*) FROM lake.orders WITH QUALITY AS avg(ACCURACY(shipped > submitted)) > 0.7 | 5
            SELECT no, rank() OVER (ORDER BY no) FROM lake.orders WITH QUALITY AS TIMELINESS(status) = 0.75 | 2 2
            SELECT DISTINCT o.status FROM lake.orders o WITH QUALITY AS TIMELINESS(o.status) BETWEEN 0.4 AND 0.49 | Pending
            SELECT DISTINCT status FROM lake.orders WITH QUALITY AS COMPLETENESS(shipped) = 1 ORDER BY status DESC | Shipped, Pending
            SELECT DISTINCT ON (customer) no FROM lake.orders ORDER BY customer, no DESC WITH QUALITY AS TIMELINESS(status) > 0 | 2
            SELECT email AS contact FROM lake.customers UNION SELECT phone FROM lake.customers WITH QUALITY AS COMPLETENESS(contact) = 1 ORDER BY 1 LIMIT 3 | 555 01, 555 02, a@b.no
            SELECT no FROM fresh ORDER BY no | 1, 2
            WITH good AS (SELECT no FROM lake.orders WITH QUALITY AS CLEANLINESS(no) > 0.9) SELECT count(*) FROM good WITH QUALITY AS true | 5
            SELECT no FROM lake.orders WITH QUALITY AS no IN (SELECT no + 1 FROM fresh) ORDER BY no | 2, 3
            """)
    void withQualityFiltersTheResult(String query, String expected) {
        assertThat(answer(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT TIMELINESS(email) FROM lake.customers | shelf_life: 30 days
            SELECT TIMELINESS(city) FROM lake.words | has no column contry, which the setting `timeliness` names. Did you mean country?
            SELECT TIMELINESS(1) | comes from no table
            SELECT TIMELINESS(status, shipped) FROM lake.orders | The time of the update must be a date or a timestamp
            SELECT TIMELINESS(submitted, shipped, 0, -1) FROM lake.orders | above 0
            SELECT TIMELINESS(*) FROM lake.orders | Write TIMELINESS(column)
            SELECT ACCURACY(no) FROM lake.orders | must be true or false
            SELECT COMPLETENESS() | Write COMPLETENESS(column, ...)
            SELECT no FROM lake.orders WITH QUALITY AS no | must be true or false
            SELECT no FROM lake.orders WITH QUALITY AS true LIMIT 1 WITH QUALITY AS true | one WITH QUALITY AS
            SELECT DISTINCT status FROM lake.orders WITH QUALITY AS true ORDER BY no | must be selected
            """)
    void explainsMistakes(String query, String message) {
        assertThatThrownBy(() -> lake.sql(query))
                .isInstanceOf(WeftException.class)
                .hasMessageContaining(message);
    }

    @Test
    void namesTheLineOfABadSetting(@TempDir Path root) throws IOException {
        for (String lifetime : List.of(
                "{updated: a}", "{updated: a, expires: b, from: c}", "{updated: a, expires: b, sensitivity: 0}")) {
            Files.writeString(
                    root.resolve("weft.yaml"),
                    "sources:\n  s:\n    location: x\n    tables:\n      t:\n        timeliness: " + lifetime);
            assertThatThrownBy(() -> {
                        try (Lake broken = new Lake(root)) {
                            broken.sql("SELECT 1");
                        }
                    })
                    .hasMessageContaining("line 6");
        }
    }
}
