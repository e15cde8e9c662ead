package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterConformanceTest extends Conformance {
    private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=");
    private static final List<List<String>> CONSTANTS_BY_COLUMN = List.of(
            List.of("n", "7", "0", "-3", "7.5", "9007199254740992", "NULL"),
            List.of("s", "'apple'", "'Z'", "''", "'ｚ'", "'$x'", "NULL"),
            List.of("price", "0.1", "3", "19.99", "-0.3", "0.011"),
            List.of("weight", "0.1", "7", "-1.5", "0.125"),
            List.of("sold", "true", "false"),
            List.of("day", "DATE '2024-02-29'", "DATE '1970-01-01'"),
            List.of("\"at\"", "'2024-03-31 01:30:00.25+00'", "'2024-03-31 01:30:00.2501+00'", "'1970-01-01'"));

    private static String ids(String source, String condition) {
        return String.join(
                " ", analyst.rows("SELECT id FROM " + source + ".items WHERE " + condition + " ORDER BY id"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            n = 7                              ; 1 7
            8 <= n                             ; 2 8 9
            n <> 7                             ; 2 5 6 8 9 10 11 12
            NOT (n < 8)                        ; 2 8 9
            n IS NULL                          ; 3 4
            n NOT IN (7, 8, 0, 1, 2, 3)        ; 5 8 9
            n = 9007199254740993               ; 9
            n < 0 OR s IS NULL                 ; 3 4 5
            s = 'apple'                        ; 1
            s IN ('apple', 'mango')            ; 1
            s <> 'apple' AND s <> 'Mango' AND n > 6 ; 7 8 9
            s > 'Z'                            ; 1 5 7 8 9 10 11
            s > 'ｚ'                            ; 10
            s = ''                             ; 12
            s LIKE 'c++ (%'                    ; 7
            s LIKE 'a%'                        ; 1
            s LIKE '_'                         ; 10 11
            s LIKE '%0\\%%[*] \\\\%x'          ; 9
            s NOT LIKE '%_%'                   ; 12
            s = 'it''s "50%" [*] \\ $x'        ; 9
            price = 0.1                        ; 1
            price BETWEEN 1.25 AND 2.5         ; 2 9
            weight < 0.125                     ; 2 9
            sold                               ; 1 5 7
            NOT sold                           ; 2 6
            """)
    void theStoreFilters(String condition, String ids) {
        String query = "SELECT id FROM s.items WHERE " + condition;

        assertThat(ids("s", condition)).isEqualTo(ids);
        boolean isPortable = !condition.matches(".*\\b(s|weight|sold)\\b(?! IS NULL).*");
        assertThat(analyst.isFilteredBy("s", query)).isEqualTo(store == Store.JDBC ? isPortable : store.isDatabase());
    }

    @Test
    void weftDoesWhatTheStoreCannot() {
        assertThat(ids("s", "n = 7 AND upper(s) = 'APPLE'")).isEqualTo("1");
        assertThat(ids("s", "n = 8 OR upper(s) = 'APPLE'")).isEqualTo("1 2 6");
        assertThat(ids("s", "NOT (n = 7 AND length(s) = 5) AND id < 8")).isEqualTo("2 5 6 7");
        assertThat(ids("s", "n NOT IN (7, NULL)")).isEmpty();
    }

    @Test
    void anyConditionKeepsTheRowsThatItKeepsOfAFile() {
        Random random = new Random(store.name().hashCode());
        // A query on a cluster costs many times more, and its dialect has random queries of its own.
        int conditions = store == Store.TRINO ? 12 : 60;
        for (int i = 0; i < conditions; i++) {
            String condition = condition(random, 2);
            assertThat(ids("s", condition)).as(condition).isEqualTo(ids("plain", condition));
        }
    }

    private static String condition(Random random, int depth) {
        List<String> column = CONSTANTS_BY_COLUMN.get(random.nextInt(CONSTANTS_BY_COLUMN.size()));
        String one = column.get(random.nextInt(1, column.size()));
        String other = column.get(random.nextInt(1, column.size()));
        return switch (random.nextInt(depth == 0 ? 4 : 9)) {
            case 0, 1 -> column.get(0) + " " + OPERATORS.get(random.nextInt(OPERATORS.size())) + " " + one;
            case 2 -> column.get(0) + " IN (" + one + ", " + other + ")";
            case 3 -> column.get(0) + (random.nextBoolean() ? " IS NULL" : " IS NOT NULL");
            case 4, 5 -> "NOT (" + condition(random, depth - 1) + ")";
            default ->
                "(" + condition(random, depth - 1) + (random.nextBoolean() ? ") AND (" : ") OR (")
                        + condition(random, depth - 1) + ")";
        };
    }
}
