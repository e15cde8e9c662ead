package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {
    private static final String NAMES = " SIMILARITY jaro_winkler(a.name, b.name) THRESHOLD 0.9 ";

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void open(@TempDir Path folder) {
        lake = new Lake(folder);
        lake.write(
                "people",
                "id,name,city,zip",
                "1,Martha,Berlin,10",
                "2,Marhta,Berlin,10",
                "3,Martha,,10",
                "4,,Oslo,20",
                "5,John,Oslo,20",
                "6,John,Oslo,",
                "7,John,Oslo,");
        lake.write("payees", "payee,postcode", "Martha,10", "Martha,10", "Johnn,20");
    }

    private static String create(String body) {
        return lake.notes("CREATE OR REPLACE MATCH m ON " + body);
    }

    private static String pairs() {
        return lake.sql("SELECT left_id, right_id FROM m ORDER BY 1, 2").toString();
    }

    @Test
    void nullKeysFormNoBlockAndAPairIsFoundOnce() {
        assertThat(create("lake.people" + NAMES + "BLOCK BY (zip) BLOCK BY left(a.name, 1), zip"))
                .contains("Clusters: 1 of 3 rows. Rows that match nothing: 4.");
        assertThat(pairs()).isEqualTo("[[1, 2], [1, 3], [2, 3]]");
        assertThat(lake.sql("SELECT cluster_id, cluster_size FROM m.clusters ORDER BY row_id"))
                .hasToString("[[1, 3], [1, 3], [1, 3], [4, 1], [5, 1], [6, 1], [7, 1]]");
    }

    @Test
    void sameComparesAsInAQuery() {
        lake.write("phones", "id,phone", "1,(212) 555-0142", "2,212.555.0142", "3,212-555-0199", "4,");
        create("lake.phones SIMILARITY CASE WHEN SAME(a.phone, b.phone) THEN 1 ELSE 0 END THRESHOLD 1");
        assertThat(pairs()).isEqualTo("[[1, 2]]");
        create("lake.phones SIMILARITY 1 THRESHOLD 1 WHERE NOT SAME(a.phone, b.phone)");
        assertThat(pairs()).isEqualTo("[[1, 3], [2, 3]]");
        create("lake.phones SIMILARITY 1 THRESHOLD 1 BLOCK BY SAME(phone, '2125550142', 'phone')");
        assertThat(pairs()).isEqualTo("[[1, 2]]");

        String fusion = "CREATE FUSION by_phone ON lake.phones BY (SAME(phone, '2125550142'%s))";
        assertThatThrownBy(() -> lake.sql(String.format(Locale.ROOT, fusion, "")))
                .hasMessageContaining("need the name of a type");
        lake.sql(String.format(Locale.ROOT, fusion, ", 'phone'"));
        assertThat(lake.sql("SELECT id FROM by_phone ORDER BY 1")).hasToString("[[1], [3], [4]]");
    }

    @Test
    void anInputMayUseScoresAndMeasures() {
        lake.sql(
                "CREATE VIEW placed AS SELECT * FROM lake.people WHERE COMPLETENESS(city) = 1 AND CLEANLINESS(id) > 0");
        create("placed KEY (id)" + NAMES + "BLOCK BY zip");
        assertThat(pairs()).isEqualTo("[[1, 2]]");
        assertThat(lake.sql("SELECT left_id FROM m WHERE CLEANLINESS(score) > 0"))
                .hasToString("[[1]]");

        lake.sql("CREATE FUSION fullest ON (SELECT *, COMPLETENESS(*) AS filled FROM lake.people WHERE zip = 20) p"
                + " KEY (id) BY (zip) RESOLVE id USING MAX(filled)");
        assertThat(lake.sql("SELECT id FROM fullest")).hasToString("[[5]]");
        assertThatThrownBy(() -> create("lake.people" + NAMES + "WHERE CLEANLINESS(a.name) > 0.5"))
                .hasMessageContaining(
                        "CLEANLINESS cannot be used in the expressions of a match. Make it a column of a view");
        assertThatThrownBy(() -> create("lake.people" + NAMES + "BLOCK BY SUSPECTS(name)"))
                .hasMessageContaining("SUSPECTS cannot be used");
    }

    @Test
    void theIdsOfAClusterAreNoSourcesOfItsCells() {
        create("lake.people" + NAMES + "BLOCK BY zip");
        for (String query :
                List.of("SELECT name FROM m.clusters WHERE cluster_size = 3", "SELECT left_name FROM m.pairs")) {
            assertThat(lake.weft
                            .why(query, 1, "1", SqlOptions.DEFAULT, new Cancellation())
                            .toList())
                    .extracting(cell -> cell.get(2))
                    .contains("name")
                    .doesNotContain("id");
        }
    }

    @Test
    void aTableThatIsNamedTwiceIsOneInput() {
        create(
                "lake.people x, LAKE.People y SIMILARITY jaro_winkler(x.name, y.name) THRESHOLD 1 WHERE x.city = y.city");
        assertThat(pairs()).isEqualTo("[[5, 6], [5, 7], [6, 7]]");
    }

    @Test
    void aMissingTermIsLeftOutWhileMostOfTheWeightIsKnown() {
        for (String sum : List.of("0.7 * %s + %s * 0.3", "(7 * %s + 3 * %s) / 10")) {
            create("lake.people SIMILARITY "
                    + String.format(
                            Locale.ROOT, sum, "levenshtein_similarity(a.name, b.name)", "jaro_winkler(a.city, b.city)")
                    + " THRESHOLD 0.6 BLOCK BY zip");
            assertThat(lake.sql("TABLE m ORDER BY 1, 2"))
                    .hasToString("[[1, 2, 0.766666666667], [1, 3, 1.0], [2, 3, 0.666666666667]]");
        }
    }

    @Test
    void aMissingDistanceIsNoPerfectScore() {
        create(
                "lake.people SIMILARITY 0.6 * (1 - levenshtein(a.name, b.name) / 10.0) + 0.4 * jaccard(a.city, b.city) - 0.1 * abs(a.zip - b.zip) THRESHOLD 1 BLOCK BY city");
        assertThat(pairs()).isEqualTo("[[5, 6], [5, 7], [6, 7]]");
    }

    @Test
    void blankTextIsMissing() {
        create(
                "(VALUES (1, ''), (2, ''), (3, ' '), (4, ' '), (5, ' x'), (6, ' x')) KEY (column1) SIMILARITY jaro_winkler(a.column2, b.column2) THRESHOLD 0.5");
        assertThat(pairs()).isEqualTo("[[5, 6]]");
    }

    @Test
    void roundingDoesNotMissTheThreshold() {
        create(
                "lake.people SIMILARITY 0.6 * jaccard(a.name, b.name) + 0.3 * jaccard(a.city, b.city) THRESHOLD 0.9 BLOCK BY city");
        assertThat(pairs()).isEqualTo("[[5, 6], [5, 7], [6, 7]]");
    }

    @Test
    void identicalRowsWithoutAKeyEachGetAPartner() {
        create(
                "lake.people, lake.payees SIMILARITY jaro_winkler(name, payee) THRESHOLD 0.9 BLOCK BY (b.postcode = a.zip) CLUSTER BY STABLE MATCHING");
        assertThat(lake.sql("SELECT left_id, right(right_id, 2), right_payee FROM m.pairs ORDER BY 1"))
                .hasToString("[[1, #1, Martha], [3, #2, Martha], [5, #1, Johnn]]");
        assertThatThrownBy(() -> lake.sql("SELECT TIMELINESS(right_id) FROM m")).hasMessageContaining("no timeliness");
    }

    @Test
    void aLongChainIsOneCluster() {
        lake.write("chain", "id,place", 20_011, row -> row + "," + row * 7919 % 20_011);
        create("lake.chain SIMILARITY 2 - abs(a.place - b.place) THRESHOLD 1 SORT BY place WINDOW 2");
        assertThat(lake.sql("SELECT DISTINCT cluster_id, cluster_size FROM m.clusters"))
                .hasToString("[[1, 20011]]");
    }

    @Test
    void aColumnWithMisfitsCanBeAKey() {
        lake.write("misfits", "id,name,zip", 60, row -> row + ",Ann," + (row <= 2 ? "x1" : String.valueOf(row)));
        create("lake.misfits" + NAMES + "BLOCK BY zip");
        assertThat(lake.sql("SELECT left_zip, right_id FROM m.pairs")).hasToString("[[x1, 2]]");
        create("lake.misfits, (SELECT * FROM lake.misfits WHERE id < 3) KEY (id)" + NAMES + "SORT BY zip WINDOW 2");
        assertThat(lake.sql("SELECT left_zip, right_zip FROM m.clusters WHERE cluster_size > 1 ORDER BY side"))
                .hasToString("[[x1, null], [null, x1]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SIMILARITY jaro_winkler(a.nam, b.name) THRESHOLD 1                  | nam
            SIMILARITY jaro_winkler(a.name, a.city) THRESHOLD 1                 | only one row
            SIMILARITY jaro_winkler(a.name, b.name) >= 0.9                      | THRESHOLD
            SIMILARITY a.name = b.name THRESHOLD 1                              | must be a number
            SIMILARITY a.id - b.id + random() THRESHOLD 1                       | random
            SIMILARITY a.id - b.id THRESHOLD 1 WHERE a.id                       | true or false
            SIMILARITY a.id - b.id THRESHOLD 1 SORT BY name WINDOW 1            | from 2 to 500
            SIMILARITY a.id - b.id THRESHOLD 1 BLOCK BY a.id < b.id             | go in WHERE
            SIMILARITY a.id - b.id THRESHOLD 1 BLOCK BY a.name = b.city         | the same key
            SIMILARITY a.id - b.id THRESHOLD 1 BLOCK BY 1                       | Name a column
            KEY (id), lake.people KEY (zip) SIMILARITY 1 THRESHOLD 1            | one KEY
            KEY (zip) SIMILARITY a.id - b.id THRESHOLD 1                        | rows have the key 10
            """)
    void whatCannotWorkIsRefused(String clauses, String message) {
        assertThatThrownBy(() -> create("lake.people " + clauses))
                .isInstanceOf(WeftException.class)
                .hasMessageContaining(message);
    }

    @Test
    void tooMuchWorkIsRefusedWithABetterKey() {
        IntFunction<String> line = row -> row + ",DE,n"
                + Hashing.murmur3_32_fixed().hashInt((row + 1) / 2) + "," + row % 97 + "," + (row + 1) / 2 % 50;
        lake.write("grows", "id,country,name,desk,zip", 100, line);
        String same = "lake.grows SIMILARITY CAST(a.name = b.name AS integer) THRESHOLD 1 WHERE a.zip = b.zip";
        create(same + " BLOCK BY country");
        lake.write("grows", "id,country,name,desk,zip", 10_500, line);

        assertThatThrownBy(MatchTest::pairs)
                .hasMessageContainingAll(
                        "the block 'DE' has 10,500 rows",
                        "50,000,000",
                        "Try BLOCK BY (country, name), which needs 5,250");
        assertThatThrownBy(() -> create(same))
                .hasMessageContainingAll("All pairs of 10,500 rows", "Try BLOCK BY (name)");
        assertThatThrownBy(
                        () -> create(
                                "lake.grows g, (SELECT name AS label FROM lake.grows) SIMILARITY CAST(name = label AS integer) THRESHOLD 1"))
                .hasMessageContaining("Try BLOCK BY (g.name = b.label)");
        assertThat(lake.sql("SELECT right_id FROM m WHERE left_id = 7")).hasToString("[[8]]");
    }

    @Test
    void theForecastIsNearTheTruth() {
        List<Integer> entities = new ArrayList<>();
        for (int entity = 0; entity < 20_000; entity++) {
            entities.addAll(Collections.nCopies(entity < 14_000 ? 1 : entity < 18_000 ? 2 : 4, entity));
        }
        Collections.shuffle(entities, new Random(1));
        lake.write("many", "id,entity", entities.size(), row -> row + "," + entities.get(row - 1));
        String preview = lake.sql(
                        "EXPLAIN CREATE MATCH many ON lake.many SIMILARITY 1 - abs(a.entity - b.entity) THRESHOLD 1 BLOCK BY entity % 150")
                .toString();

        Matcher sizes = Pattern.compile("sample of .*: (\\d+) of 2 rows (\\d+) of 4 rows.*nothing: (\\d+)")
                .matcher(preview.replace(",", ""));
        assertThat(sizes.find()).as(preview).isTrue();
        List<Integer> truth = List.of(4_000, 2_000, 14_000);
        for (int at = 0; at < truth.size(); at++) {
            assertThat(Integer.parseInt(sizes.group(at + 1))).isCloseTo(truth.get(at), Percentage.withPercentage(12));
        }
    }

    @Test
    void lineageReachesTheComparedCells() {
        lake.write(
                "towns",
                "id,name,city",
                200,
                row -> row + ",p" + (row + 1) / 2 + ","
                        + (row == 2 ? "Berlni" : row % 4 == 0 || row % 4 == 3 ? "Oslo" : "Berlin"));
        lake.weft.correct("lake.towns", "200", "name", "q", new Cancellation()).close();
        create("lake.towns SIMILARITY jaro_winkler(a.city, b.city) THRESHOLD 0.9 BLOCK BY name");

        assertThat(lake.number("SELECT count(*) FROM m")).isEqualTo(99);
        assertThat(lake.sql("SELECT left_id, right_id FROM m WHERE CLEANLINESS(score) < 0.5"))
                .hasToString("[[1, 2]]");
        assertThat(lake.sql("SELECT row_id FROM m.clusters WHERE CLEANLINESS(cluster_id) < 0.5"))
                .hasToString("[[2]]");
        for (String query : List.of(
                "TABLE m ORDER BY 1",
                "SELECT cluster_id, name FROM m.clusters WHERE city <> 'Oslo' ORDER BY row_id DESC")) {
            assertThat(lake.weft
                            .reviewAsk(query, 1, new Cancellation())
                            .toList()
                            .toString())
                    .contains("Berlni");
            assertThat(lake.weft
                            .quality(query, SqlOptions.DEFAULT, new Cancellation())
                            .toList())
                    .isEqualTo(lake.sql(query));
        }
        assertThat(lake.weft
                        .why("TABLE m ORDER BY 1", 1, "score", SqlOptions.DEFAULT, new Cancellation())
                        .toList()
                        .toString())
                .contains("Berlni");
    }
}
