package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NearestKeyTest {
    private static final List<String> TOWNS = List.of("Arnhem", "Bergen", "Coimbra", "Den Haag", "Évora", "Florence");

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void profile(@TempDir Path folder) {
        lake = new Lake(folder);
        lake.write("a.towns", "town,mayor", 6, at -> TOWNS.get(at - 1) + ",m" + at % 2);
        List<String> slips = List.of("Arnhme", "arnhem", "Arnem", "DenHaag", "Evora", "Nowhere");
        lake.write(
                "a.people",
                "person_id,town",
                300,
                at -> at + "," + (at % 10 == 0 ? slips.get(at / 10 % 6) : TOWNS.get(at % 6)));
        lake.write(
                "a.shouts",
                "shout_id,town",
                50,
                at -> at + "," + TOWNS.get(at % 6).toUpperCase(Locale.ROOT));
        lake.write("b.parts", "sku,weight", 50, at -> "SKU-" + (1000 + 7 * at) + "," + at % 3);
        lake.write("b.sales", "sale_id,sku", 200, at -> at + ",SKU-" + (1007 + 7 * (at % 50) + (at % 20 == 0 ? 1 : 0)));
        List<String> birds = List.of("heron", "plover", "curlew", "gannet");
        lake.write("c.flocks", "bird,season,size", 12, at -> birds.get(at % 4) + "," + (2020 + at % 3) + ",5");
        lake.write(
                "c.sightings",
                "sighting_id,bird,season",
                120,
                at -> at + "," + birds.get(at % 4) + (at % 15 == 0 ? "n" : "") + "," + (2020 + at % 3));
        List.of("a", "b", "c").forEach(lake::add);
        lake.profile();
    }

    private static String values(List<String> texts) {
        return texts.stream().map(text -> "('" + text + "')").collect(Collectors.joining(", ", "VALUES ", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            london       | london;London     | london
            LONDON       | london;London     |
            LONDON       | London;Londen     | London
            ' New  York' | New York          | New York
            Lodnon       | London;Paris      | London
            Straße       | Strase            | Strase
            Xambia       | Gambia;Zambia     |
            Lxndxn       | London            |
            Plant B      | Plant A           |
            Plant-B      | Plant-A           |
            USB          | USD               |
            10023        | 10028             |
            1 23         | 12 3              |
            CUST-0017    | CUST-0018         |
            CUTS-0017    | CUST-0017         |
            cust-0017    | CUST-0017         | CUST-0017
            Widget 12    | Widget 13         |
            Widgte 12    | Widget 12;Widget 1 | Widget 12
            """)
    void takesOnlyOneClearlyNearestKey(String value, String keys, String expected) {
        String query = "SELECT NEAREST_KEY('" + value + "', (" + values(List.of(keys.split(";"))) + ")) AS k";
        assertThat(lake.namedRows(query).get(0).get("k")).isEqualTo(expected);
    }

    private static boolean isOneSlipApart(String one, String other) {
        int same = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        if (same < 0) {
            return false;
        }
        String left = one.substring(same) + "$$";
        String right = other.substring(same) + "$$";
        return left.substring(1).equals(right)
                || right.substring(1).equals(left)
                || left.substring(1).equals(right.substring(1))
                || right.equals("" + left.charAt(1) + left.charAt(0) + left.substring(2));
    }

    @Test
    void agreesWithComparingAllPairs() {
        Random random = new Random(11);
        List<String> words = Stream.generate(() -> random.ints(4 + random.nextInt(3), 0, 4)
                        .mapToObj(at -> "abcé".substring(at, at + 1))
                        .collect(Collectors.joining()))
                .limit(900)
                .toList();
        List<String> keys = words.subList(0, 120);
        List<Map<String, Object>> rows = lake.namedRows(
                "SELECT v, NEAREST_KEY(v, (" + values(keys) + ")) AS k FROM (" + values(words) + ") t(v)");
        assertThat(rows).hasSize(900).allSatisfy(row -> {
            String value = row.get("v").toString();
            List<String> near = keys.stream()
                    .distinct()
                    .filter(key -> isOneSlipApart(value, key))
                    .toList();
            assertThat(row.get("k"))
                    .as(value)
                    .isEqualTo(keys.contains(value) ? value : near.size() == 1 ? near.get(0) : null);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM a.people p JOIN a.towns t ON t.town = NEAR AND t.mayor <> p.town                 | 295
            FROM a.people p LEFT JOIN a.towns t ON t.town = NEAR                                  | 300
            FROM a.towns t JOIN a.people p ON t.town = NEAR WHERE CLEANLINESS(p.town) < 0.5       | 25
            FROM a.people p WHERE NEAR <> p.town AND NEAR <> 'Arnhem'                             | 10
            FROM a.people p GROUP BY NEAR                                                         | 7
            FROM a.towns t WHERE EXISTS (SELECT FROM a.people p WHERE NEAR = t.town AND p.town <> t.town) | 3
            """)
    void standsWhereverAValueCan(String query, int rows) {
        assertThat(lake.namedRows(
                        "SELECT 1 " + query.replace("NEAR", "NEAREST_KEY(p.town, (SELECT town FROM a.towns))")))
                .hasSize(rows);
    }

    @Test
    void aSubQueryAsJoinKeyRunsForEachRowAndNotEachPair() {
        String query = "SELECT p.person_id FROM a.people p JOIN a.towns t"
                + " ON t.town = (SELECT min(town) FROM a.towns WHERE town >= p.town) AND t.mayor <> p.town";
        assertThat(lake.namedRows(query)).hasSize(300);
        assertThat(lake.namedRows("EXPLAIN " + query).toString()).doesNotContain("ON TRUE");
    }

    @Test
    void refusesKeysThatAreNoText() {
        assertThatThrownBy(() -> lake.namedRows("SELECT NEAREST_KEY('1', (SELECT 1))"))
                .hasMessageContaining("must be text");
        assertThatThrownBy(() -> lake.namedRows("SELECT NEAREST_KEY('a', 'b')"))
                .hasMessageContaining("Write NEAREST_KEY(");
    }

    @ParameterizedTest
    @CsvSource({
        "a.people.person_id, a.towns.mayor, exact 270;nearest 295",
        "a.shouts.shout_id, a.towns.mayor, nearest 50;exact 0",
        "c.sightings.sighting_id, c.flocks.size, exact 112;nearest 120",
        "b.sales.sale_id, b.parts.weight, exact 190"
    })
    void aPathThatRecoversRowsIsOfferedApart(String one, String other, String expected) {
        List<Map<String, Object>> paths = lake.paths(one, other);
        assertThat(paths)
                .extracting(path -> path.get("match") + " " + path.get("rows"))
                .containsExactly(expected.split(";"));
        paths.forEach(path ->
                assertThat((long) lake.namedRows(path.get("sql")).size()).isEqualTo(path.get("rows")));
    }
}
