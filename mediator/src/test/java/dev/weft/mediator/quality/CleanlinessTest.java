package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows 1 to 3 of {@code a} have misfits: in x, in y, and in both. Table {@code b} has no key, and repeats rows. */
class CleanlinessTest {
    private static final double MISFIT = 0.05;

    /** Cells that nothing doubts score a little under 1. */
    private static final double TOLERANCE = 0.02;

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void write(@TempDir Path folder) {
        lake = new Lake(folder);
        lake.write(
                "a",
                "id,x,y,g",
                100,
                id -> id + "," + (id == 1 || id == 3 ? "bad" : id) + "," + (id == 2 || id == 3 ? "odd" : 200 - id) + ","
                        + (id + 1) / 2);
        lake.write("b", "ref,z", 60, n -> n <= 2 ? "1,junk" : (n % 9 == 0 ? "" : n * 3 % 50 + 60) + "," + n % 7);
        lake.sql("CREATE VIEW pairs AS SELECT id, x::text || y::text AS xy FROM lake.a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            0; SELECT CLEANLINESS(y) FROM lake.a WHERE id = 1
            1; SELECT CLEANLINESS(x) FROM lake.a WHERE id = 1
            2; SELECT CLEANLINESS(*) FROM lake.a WHERE id = 3
            1; SELECT CLEANLINESS(*) FROM (SELECT id, x FROM lake.a) t WHERE id = 3
            1; SELECT CLEANLINESS(*) FROM (SELECT x FROM lake.a WHERE id = 3) t
            1; SELECT CLEANLINESS(x::text || x::text) FROM lake.a WHERE id = 3 AND x IS NOT NULL
            2; SELECT CLEANLINESS(x) FROM lake.a WHERE id = 3 AND y IS NOT NULL
            2; SELECT CLEANLINESS(xy) FROM pairs WHERE id = 3
            2; SELECT CLEANLINESS(xy) FROM pairs ORDER BY CLEANLINESS(xy) LIMIT 1
            1; SELECT CLEANLINESS(y) FROM (SELECT * FROM lake.a ORDER BY id LIMIT 1 OFFSET 1) t
            2; SELECT CLEANLINESS(x) FROM lake.a JOIN lake.b ON id = ref AND z IS NOT NULL WHERE id = 1
            1; SELECT CLEANLINESS(z) FROM lake.a RIGHT JOIN lake.b ON id = ref WHERE ref = 1
            0; SELECT CLEANLINESS(z) FROM lake.a LEFT JOIN lake.b ON id = ref WHERE id = 3
            1; SELECT CLEANLINESS(z) FROM lake.a FULL JOIN lake.b ON id = ref AND x IS NULL WHERE id = 3
            1; SELECT CLEANLINESS(l.x::text || r.x::text) FROM lake.a l JOIN lake.a r ON l.id = r.id WHERE l.id = 1
            2; SELECT CLEANLINESS(l.x::text || r.x::text) FROM lake.a l, lake.a r WHERE l.id = 1 AND r.id = 3
            1; SELECT max(CLEANLINESS(z)) FROM lake.a JOIN lake.b ON id = ref AND CLEANLINESS(x) < 0.5
            1; SELECT CLEANLINESS(count(*) + count(id)) FROM lake.a WHERE id = 1 AND x IS NOT NULL
            1; SELECT CLEANLINESS(v) FROM (SELECT id, x::text v FROM lake.a UNION ALL SELECT 0, 'k') t WHERE id = 1
            1; SELECT CLEANLINESS(v) FROM (SELECT x::text v FROM lake.a UNION SELECT 'k') t WHERE v = 'bad'
            1; SELECT CLEANLINESS(v) FROM (SELECT x::text v FROM lake.a EXCEPT SELECT '5') t WHERE v = 'bad'
            1; SELECT CLEANLINESS(v) FROM lake.a, unnest(ARRAY[x::text]) AS u(v) WHERE id = 1
            1; SELECT max(CLEANLINESS(*)) FROM (SELECT x FROM lake.a WHERE id = 3) t
            1; SELECT CLEANLINESS(*) FROM (SELECT count(x), g FROM lake.a WHERE id = 3 GROUP BY g) t
            2; SELECT CLEANLINESS(*), count(x), count(y) FROM lake.a WHERE id = 3 GROUP BY g
            1; SELECT CLEANLINESS(v) FROM (SELECT unnest(ARRAY[x::text]) v FROM lake.a WHERE id = 3) t
            1; SELECT (SELECT CLEANLINESS(x) FROM lake.a WHERE id = 1)
            1; SELECT CLEANLINESS(x) FROM lake.a WHERE id IN (SELECT ref FROM lake.b) AND id = 1
            2; SELECT CLEANLINESS(x) FROM lake.a WHERE id IN (SELECT ref FROM lake.b WHERE z IS NOT NULL) AND id = 1
            0; SELECT CLEANLINESS(x) FROM lake.a WHERE id IN (SELECT ref FROM lake.b WHERE z IS NOT NULL) AND id = 69
            1; SELECT CLEANLINESS(x) FROM lake.a WHERE id NOT IN (SELECT ref FROM lake.b WHERE ref > 0) AND id = 3
            0; SELECT CLEANLINESS(y) FROM lake.a WHERE EXISTS (SELECT z FROM lake.b WHERE ref = id) AND id = 1
            1; SELECT CLEANLINESS(y) FROM lake.a WHERE EXISTS (SELECT 1 FROM lake.b WHERE ref = id AND z::text > 'a')
            1; SELECT CLEANLINESS(id) FROM lake.a WHERE 'junk' <= ANY (SELECT z::text FROM lake.b) AND id = 9
            1; SELECT CLEANLINESS((SELECT x FROM lake.a i WHERE i.id = o.id - 8)) FROM lake.a o WHERE id = 9
            0; SELECT CLEANLINESS(id), (SELECT x FROM lake.a WHERE id = 1) FROM lake.a WHERE id = 9
            1; SELECT CLEANLINESS(x) FROM lake.a WHERE id IN (SELECT id FROM lake.a WHERE CLEANLINESS(y) > 0.5) AND id = 1
            1; SELECT CLEANLINESS(x) FROM lake.a WHERE CLEANLINESS(x) < (SELECT avg(CLEANLINESS(x)) FROM lake.a)
            1; SELECT CLEANLINESS(ref) FROM lake.a JOIN lake.b ON id = ref AND 'odd' IN (SELECT y::text FROM lake.a) AND id = 1
            2; SELECT CLEANLINESS(x::text || z::text) FROM lake.a, LATERAL (SELECT z FROM lake.b WHERE ref = id) t WHERE id = 1
            1; SELECT CLEANLINESS(*) FROM lake.a LEFT JOIN LATERAL (SELECT z FROM lake.b WHERE ref = id) t ON true WHERE id = 2
            0; SELECT CLEANLINESS(n) FROM (SELECT id, row_number() OVER (ORDER BY id) n FROM lake.a) t WHERE n = 3
            1; SELECT CLEANLINESS(n) FROM (SELECT id, rank() OVER (ORDER BY x::text) n FROM lake.a) t WHERE id = 3
            1; SELECT CLEANLINESS(y) FROM (SELECT DISTINCT ON (g) * FROM lake.a ORDER BY g, id) t WHERE g = 2
            1; SELECT CLEANLINESS(v) FROM (SELECT id, lag(x::text) OVER (ORDER BY id) v FROM lake.a) t WHERE id = 4
            0; SELECT CLEANLINESS(v) FROM (SELECT id, lag(x::text) OVER (ORDER BY id) v FROM lake.a) t WHERE id = 1
            1; SELECT CLEANLINESS(lead(y::text, 2) OVER (ORDER BY id)) FROM lake.a ORDER BY id LIMIT 1
            1; SELECT CLEANLINESS(first_value(x::text) OVER (ORDER BY id)) FROM lake.a ORDER BY id DESC LIMIT 1
            2; SELECT CLEANLINESS(x) FROM lake.a LEFT JOIN lake.b ON id = ref AND 'odd' IN (SELECT y::text FROM lake.a WHERE id = 2) WHERE id = 1
            2; SELECT min(CLEANLINESS(l.z::text || r.z::text)) FROM lake.b l JOIN lake.b r USING (ref) WHERE ref = 1
            0; SELECT CLEANLINESS(z) FROM lake.a LEFT JOIN lake.b ON id = ref AND CLEANLINESS(z) > 0.5 WHERE id = 1
            1; SELECT CLEANLINESS(z) FROM lake.a LEFT JOIN lake.b ON id = ref AND SUSPECTS(x) = 1 WHERE id = 1
            2; WITH RECURSIVE r AS (SELECT 0::bigint n, '' v UNION ALL SELECT id, v || x::text FROM r JOIN lake.a ON id = n + 1 WHERE n < 4) SELECT CLEANLINESS(v) FROM r WHERE n = 4
            1; WITH RECURSIVE r AS (SELECT 0::bigint n, '' v UNION ALL SELECT id, x::text FROM r JOIN lake.a ON id = n + 1 WHERE n < 4) SELECT CLEANLINESS(v) FROM r WHERE n = 3
            """)
    void multipliesEachCellOfTheLineageOnce(int misfits, String query) {
        assertThat(lake.number(query) / Math.pow(MISFIT, misfits)).isCloseTo(1, within(TOLERANCE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            0; SELECT SUSPECTS(y) FROM lake.a WHERE id = 1
            2; SELECT SUSPECTS(*) FROM lake.a WHERE id = 3
            2; SELECT SUSPECTS(xy) FROM pairs WHERE id = 3
            4; SELECT SUSPECTS(max(xy)) FROM pairs
            4; SELECT SUSPECTS(*), count(x), count(y) FROM lake.a
            0; SELECT SUSPECTS(count(x)) FROM lake.a WHERE id < 0
            2; SELECT SUSPECTS(count(z)) FROM lake.b
            1; SELECT SUSPECTS(z) FROM lake.b WHERE ref = 1
            1; SELECT SUSPECTS(count(x)) FROM lake.a JOIN lake.b ON id = ref WHERE id = 1
            2; SELECT sum(SUSPECTS(x)) FROM lake.a JOIN lake.b ON id = ref WHERE id = 1
            2; SELECT SUSPECTS(max(n)) FROM (SELECT count(x) n FROM lake.a GROUP BY ROLLUP (g)) t
            2; SELECT SUSPECTS(x::text || (SELECT max(x::text) FROM lake.a)) FROM lake.a WHERE id = 1
            2; SELECT SUSPECTS(x::text || count(x) OVER ()) FROM lake.a ORDER BY id LIMIT 1
            1; SELECT SUSPECTS(lag(x::text) OVER (ORDER BY id)) FROM lake.a ORDER BY id LIMIT 1 OFFSET 1
            2; SELECT SUSPECTS(v) FROM (SELECT x::text v FROM lake.a INTERSECT SELECT x::text FROM lake.a) t WHERE v = 'bad'
            3; SELECT SUSPECTS(max(x::text || z::text)) FROM lake.a, LATERAL (SELECT z FROM lake.b WHERE ref = id) t WHERE id = 1
            2; WITH RECURSIVE r AS (SELECT 0::bigint n, '' v UNION ALL SELECT id, v || x::text FROM r JOIN lake.a ON id = n + 1 WHERE n < 4) SELECT SUSPECTS(max(v)) FROM r
            """)
    void countsEachSuspectCellOnce(int suspects, String query) {
        assertThat(lake.number(query)).isEqualTo(suspects);
    }

    @Test
    void anAggregateHasTheMeanOfItsRows() {
        assertThat(lake.number("SELECT CLEANLINESS(count(x)) FROM lake.a GROUP BY g HAVING g = 1"))
                .isCloseTo((1 + MISFIT) / 2, within(TOLERANCE));
        assertThat(lake.number("SELECT CLEANLINESS(count(y)) - avg(CLEANLINESS(y)) FROM lake.a"))
                .isCloseTo(0, within(1e-12));
    }

    @Test
    void aWindowOrASubQueryHasTheMeanOfTheRowsThatItReads() {
        assertThat(lake.number("SELECT CLEANLINESS(count(x) OVER (PARTITION BY g)) FROM lake.a ORDER BY id LIMIT 1"))
                .isCloseTo((1 + MISFIT) / 2, within(TOLERANCE));
        assertThat(lake.number(
                        "SELECT CLEANLINESS(count(x) OVER (ORDER BY id)) FROM lake.a ORDER BY id LIMIT 1 OFFSET 2"))
                .isCloseTo((1 + 2 * MISFIT) / 3, within(TOLERANCE));
        assertThat(
                        lake.number(
                                "SELECT CLEANLINESS(g) FROM lake.a WHERE id = 1 AND g IN (SELECT g FROM lake.a WHERE x IS NOT NULL)"))
                .isCloseTo((1 + MISFIT) / 2, within(TOLERANCE));
    }

    @Test
    void aConditionSeesTheSameScoreAsTheResult() {
        assertThat(lake.sql("SELECT id FROM lake.a WHERE y IS NOT NULL AND CLEANLINESS(x) < 0.5 ORDER BY id"))
                .containsExactly(List.of(1L), List.of(2L), List.of(3L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            chosen by; SELECT CLEANLINESS(lag(id) OVER (ORDER BY CLEANLINESS(x))) FROM lake.a
            both of its sides; SELECT id FROM lake.a LEFT JOIN lake.b ON id = ref AND CLEANLINESS(id + ref) > 0.5
            with UNION; WITH RECURSIVE r AS (SELECT g FROM lake.a UNION SELECT g / 2 FROM r) SELECT SUSPECTS(g) FROM r
            """)
    void refusesByNameWhatItCannotTrace(String name, String query) {
        assertThatThrownBy(() -> lake.sql(query)).hasMessageContaining(name);
    }

    @Test
    void aQueryThatDoesNotAskScoresNothing(@TempDir Path folder) {
        try (Lake other = new Lake(folder)) {
            other.write("t", "id", 3, String::valueOf);
            other.sql("SELECT id FROM lake.t");
            assertThat(other.weft.history().toList()).isEmpty();
            other.sql("SELECT CLEANLINESS(id) FROM lake.t");
            assertThat(other.weft.history().toList()).hasSize(1);
        }
    }

    @Test
    void askingNeverChangesTheRows() {
        Random random = new Random(11);
        for (int trial = 0; trial < 40; trial++) {
            String from = " FROM (" + relation(random, 3) + ") q";
            List<List<Object>> asked = lake.sql("SELECT k, v, CLEANLINESS(v), CLEANLINESS(*)" + from);
            assertThat(asked.stream().map(row -> row.subList(0, 2).toString()).sorted())
                    .as(from)
                    .isEqualTo(lake.sql("SELECT k, v" + from).stream()
                            .map(List::toString)
                            .sorted()
                            .toList());
            assertThat(asked)
                    .as(from)
                    .allSatisfy(row -> assertThat((Double) row.get(2)).isBetween(1e-30, 1.0));
        }
    }

    @Test
    void whyAgreesWithTheMarksThroughEveryOperator() {
        Random random = new Random(12);
        for (int trial = 0; trial < 8; trial++) {
            String query = relation(random, 2);
            List<String> rows = new ArrayList<>();
            List<Long> suspects = new ArrayList<>();
            try (Result result = lake.weft.quality(query, SqlOptions.DEFAULT, new Cancellation())) {
                while (result.next()) {
                    rows.add(result.row().toString());
                    suspects.add(result.suspects(1));
                }
            }
            assertThat(rows)
                    .as(query)
                    .containsExactlyInAnyOrderElementsOf(
                            lake.sql(query).stream().map(List::toString).toList());
            if (!rows.isEmpty()) {
                long most = Collections.max(suspects);
                assertThat(lake.weft
                                .why(query, suspects.indexOf(most) + 1, "v", SqlOptions.DEFAULT, new Cancellation())
                                .toList())
                        .as(query)
                        .filteredOn(source -> (Double) source.get(4) < 0.5)
                        .hasSize((int) most);
            }
        }
    }

    /** A random query with the columns {@code k}, a number, and {@code v}, a text. */
    private static String relation(Random random, int depth) {
        if (depth == 0) {
            return pick(
                    random,
                    "SELECT id AS k, x::text AS v FROM lake.a",
                    "SELECT g AS k, y::text AS v FROM lake.a",
                    "SELECT ref AS k, z::text AS v FROM lake.b");
        }
        String left = " FROM (" + relation(random, depth - 1) + ") l";
        return switch (random.nextInt(8)) {
            case 0 -> "SELECT k, v" + left + " WHERE k % 3 <> 0 OR v > '5'";
            case 1 -> "SELECT k % 7 AS k, max(v) AS v" + left + " GROUP BY k % 7";
            case 2 -> pick(random, "SELECT DISTINCT k, v", "SELECT k, v") + left + " ORDER BY v DESC, k LIMIT 70";
            case 3 ->
                "SELECT l.k, coalesce(r.v, l.v) AS v" + left + pick(random, "", " LEFT", " RIGHT", " FULL") + " JOIN ("
                        + relation(random, depth - 1) + ") r ON l.k = r.k";
            case 4 ->
                "SELECT k, v" + left + " WHERE " + pick(random, "k IN (SELECT k", "NOT EXISTS (SELECT k") + " FROM ("
                        + relation(random, 0) + ") r WHERE r.v <= l.v)";
            case 5 ->
                "SELECT k, " + pick(random, "max(v)", "lag(v)", "first_value(v)")
                        + " OVER (PARTITION BY k % 3 ORDER BY k, v) AS v" + left;
            default ->
                "SELECT k, v" + left + pick(random, " UNION", " INTERSECT", " EXCEPT") + pick(random, "", " ALL")
                        + " SELECT k, v FROM (" + relation(random, random.nextInt(depth)) + ") r";
        };
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
