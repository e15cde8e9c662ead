package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadingConformanceTest extends Conformance {
    @Test
    void listsItsTables() {
        assertThat(analyst.tables()).contains("s.items", "s.people", store.spelt("s.Order Lines"));
    }

    @Test
    void keepsEveryValue() {
        assertThat(
                        analyst.rows(
                                "SELECT n, s, price, sold, day::date, \"at\"::timestamptz FROM s.items WHERE id IN (2, 3, 4, 5, 9)"))
                .containsExactlyInAnyOrder(
                        "8|Mango|1.25|false|2023-12-31|2024-03-31T01:30:00.250Z",
                        "null|null|null|null|null|null",
                        "null|null|null|null|null|null",
                        "-3|Zebra|19.99|true|1969-07-20|1969-07-20T20:17:00Z",
                        "9007199254740993|it's \"50%\" [*] \\ $x|2.50|null|null|null");
    }

    @Test
    void givesTheSameTypes() {
        assertThat(analyst.columns("SELECT n, s, sold, \"at\" FROM s.items"))
                .containsExactly(
                        "n bigint",
                        "s text",
                        "sold boolean",
                        store == Store.MARIADB ? "at timestamp" : "at timestamptz");
    }

    @Test
    void computesAsPostgresqlDoes() {
        assertThat(analyst.rows("SELECT n / 2 FROM s.items WHERE id = 1")).containsExactly("3");
        assertThat(analyst.rows("SELECT count(*), count(n), sum(price), min(s), max(s) FROM s.items"))
                .containsExactly("12|10|39.55||😀");
        assertThat(analyst.rows("SELECT avg(id) = 1.5 FROM s.people")).containsExactly("true");
        assertThat(analyst.rows("SELECT count(DISTINCT s) FROM s.items")).containsExactly("10");
    }

    @Test
    void readsAnyName() {
        assertThat(analyst.rows("SELECT qty, \"unit \"\"price\"\"\", qty FROM s.\"" + store.spelt("Order Lines")
                        + "\" WHERE \"größe\" = 'XL'"))
                .containsExactly("2|30|2");
        assertThat(analyst.columns("SELECT id AS \"sum(n).$all\" FROM s.people"))
                .containsExactly("sum(n).$all bigint");
    }

    @Test
    void joinsCodesWithAFile() {
        assertThat(analyst.rows("SELECT a.zip FROM s.people a JOIN plain.people b ON a.zip = b.zip WHERE b.id = 1"))
                .containsExactly("00501");
    }

    @Test
    void asksOnlyForTheColumnsThatItNeeds() {
        assertThat(analyst.sentTo("s", "SELECT name FROM s.people"))
                .contains("name")
                .doesNotContain("salary", "zip");
    }
}
