package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups, order and limits give the rows that the engine gives, and the stores that can do them send no more than those. */
class GroupConformanceTest extends Conformance {
    /** Each line names the stores, by their first letters, that must do all of the query. Trino must do what PostgreSQL must. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PMS | SELECT count(*) FROM $
            PMS | SELECT count(*), count(n), min(n), max(n), min(s), max(s), min(price), max(weight) FROM $
            PMS | SELECT count(*), count(s), min(n), max(weight) FROM $ WHERE id < 0
            PM  | SELECT sum(n), sum(price), sum(weight), avg(price), avg(weight) FROM $ WHERE id <> 9
            PM  | SELECT sum(n), avg(id), min("at"), max("at") FROM $
            PM  | SELECT sum(n), sum(price), avg(n), sum(weight) FROM $ WHERE id IN (3, 4)
            PM  | SELECT sum(n), sum(price), avg(n), sum(weight) FROM $ WHERE id < 0
            PM  | SELECT sold, sum(price) AS "sum(n).$all", avg(id) AS "_id" FROM $ GROUP BY sold
            PMS | SELECT n, count(*) FROM $ GROUP BY n
            PMS | SELECT s, count(*) FROM $ GROUP BY s
            PMS | SELECT sold, price, count(n) FROM $ GROUP BY sold, price
            PMS | SELECT DISTINCT weight FROM $
            PMS | SELECT DISTINCT s, sold FROM $
            PMS | SELECT n FROM $ GROUP BY n HAVING count(*) > 1
            PMS | SELECT s FROM $ GROUP BY s HAVING min(s) = 'apple'
            PM  | SELECT sold FROM $ GROUP BY sold HAVING sum(price) > 10
            PMS | SELECT count(*) FROM (SELECT DISTINCT price FROM $) d
            PS  | SELECT count(DISTINCT s) FROM $
            PM  | SELECT sum(CASE WHEN n < 8 THEN 1 ELSE 0 END) FROM $
            PM  | SELECT count(*) FILTER (WHERE n > 2 AND NOT sold), sum(price) FILTER (WHERE s = '$s' OR sold) FROM $
            PM  | SELECT sum(price * (1 - price)), sum(coalesce(n, 5)) FROM $
            PM  | SELECT sum(price * id), min(price + n) FROM $
            PM  | SELECT n > 2 OR sold, s IS NULL, count(*) FROM $ GROUP BY 1, 2
            -   | SELECT sum(n / 2), sum(id + 1), max(upper(s)) FROM $
            -   | SELECT sold, count(*) FROM $ GROUP BY ROLLUP (sold)
            -   | SELECT count(*) FROM $ WHERE length(s) = 5 AND id > 1
            -   | SELECT count(*) FROM $ HAVING 1 = 0
            PMS | SELECT id, s FROM $ ORDER BY s, id LIMIT 11
            PMS | SELECT id, s FROM $ ORDER BY s DESC, id LIMIT 5
            PMS | SELECT id FROM $ ORDER BY n NULLS FIRST, id DESC LIMIT 4
            PMS | SELECT id FROM $ ORDER BY price DESC NULLS LAST, id LIMIT 4 OFFSET 3
            PMS | SELECT id FROM $ ORDER BY sold, weight DESC, id LIMIT 9
            PM  | SELECT id FROM $ ORDER BY "at", id OFFSET 4
            PMS | SELECT n, count(*) FROM $ GROUP BY n ORDER BY 2 DESC, 1 LIMIT 3
            PMS | SELECT id FROM (SELECT id, n FROM $ ORDER BY id LIMIT 5) t WHERE n = 7
            PM  | SELECT count(*) FROM (SELECT id FROM $ LIMIT 5) t
            -   | SELECT id FROM $ ORDER BY id LIMIT 0
            """)
    void theRowsAreRightAndTheStoreDoesTheWork(String doers, String query) {
        String sql = query.replace("FROM $", "FROM s.items");
        List<String> expected = analyst.rowsWithoutPushdown(sql);
        if (query.contains("ORDER BY")) {
            assertThat(analyst.rows(sql)).as(sql).containsExactlyElementsOf(expected);
        } else {
            assertThat(analyst.rows(sql)).as(sql).containsExactlyInAnyOrderElementsOf(expected);
        }
        char letter = store == Store.TRINO ? 'P' : store.name().charAt(0);
        if (store.isDatabase() && doers.indexOf(letter) >= 0) {
            assertThat(analyst.fetchedFrom("s", sql)).as("%s: %s", store, sql).isEqualTo(expected.size());
        }
    }
}
