package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Matches;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A learned match in SQL and in paths. Shop n is payee 1000 + n, for the first 40 of 60. */
class LearnedOperatorTest {
    private static final int SHOPS = 60;
    private static final int PAID = 40;

    @TempDir
    static Path folder;

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void declare() {
        lake = new Lake(folder);
        lake.write("shops", "id,name,street,staff", SHOPS, n -> n + "," + shop(n) + "," + n % 7);
        lake.write("payees", "id,payee,address", PAID, n -> (1000 + n) + "," + payee(n));
        lake.write("slips", "payee,address", PAID + 1, n -> payee(Math.min(n, PAID)));
        lake.sql("CREATE MATCH paid ON lake.shops, lake.payees LEARN");
        lake.sql("CREATE MATCH slipped ON lake.shops, lake.slips LEARN ONE TO MANY IGNORE (staff)");
        lake.profile();
    }

    private static String shop(int number) {
        Random random = new Random(number * 7919L);
        return word(random) + " " + word(random) + "," + (1 + random.nextInt(300)) + " " + word(random) + " Street";
    }

    private static String payee(int number) {
        return shop(number).substring(1).replace("Street", "St");
    }

    private static String word(Random random) {
        return IntStream.range(0, 4)
                .mapToObj(at -> "" + "bdfgklmnprstv".charAt(random.nextInt(13)) + "aeiou".charAt(random.nextInt(5)))
                .collect(Collectors.joining());
    }

    @Test
    void joinsThroughIt() {
        assertThat(lake.sql("SELECT count(*), count(*) FILTER (WHERE p.id = s.id + 1000) FROM lake.shops s"
                        + " JOIN paid ON left_id = s.id JOIN lake.payees p ON p.id = right_id"))
                .containsExactly(List.of((long) PAID, (long) PAID));
    }

    @Test
    void aFilterChangesNoAnswer() {
        for (String query : List.of(
                "SELECT * FROM paid.pairs WHERE left_staff = 3 ORDER BY 1",
                "SELECT * FROM paid.clusters WHERE right_id = 1005")) {
            assertThat(lake.sql(query)).isNotEmpty().isEqualTo(lake.sql(query, SqlOptions.DEFAULT.withPushdown(false)));
        }
    }

    @Test
    void fusesIt() {
        lake.sql("CREATE FUSION merged ON paid");
        assertThat(lake.number("SELECT count(*) FROM merged")).isEqualTo(SHOPS);
        assertThat(lake.number("SELECT count(*) FROM merged WHERE name IS NOT NULL AND payee IS NOT NULL"))
                .isEqualTo(PAID);
    }

    @Test
    void aPairRestsOnTheCellsThatWereCompared() {
        List<List<Object>> cells = lake.weft
                .why("SELECT score FROM slipped WHERE left_id = 2", 1, "score", SqlOptions.DEFAULT, new Cancellation())
                .toList();
        assertThat(cells.toString())
                .contains("name", "street", "payee", "address")
                .doesNotContain("staff");
        assertThat(lake.number("SELECT min(CLEANLINESS(score)) FROM paid")).isStrictlyBetween(0.0, 1.0);
    }

    @Test
    void appliesToRowsAddedLater() {
        lake.write("growing", "id,payee,address", 20, n -> (1000 + n) + "," + payee(n));
        lake.sql("CREATE MATCH later ON lake.shops, lake.growing LEARN");
        assertThat(lake.sql("SELECT right_id FROM later WHERE left_id = 25")).isEmpty();
        lake.write("growing", "id,payee,address", 30, n -> (1000 + n) + "," + payee(n));
        assertThat(lake.sql("SELECT right_id FROM later WHERE left_id = 25")).containsExactly(List.of(1025L));
        lake.sql("DROP MATCH later");
    }

    @Test
    void placeholdersMakeNoPair() {
        lake.write("blank", "id,name,street", 12, n -> n + "," + (n > 10 ? "not known,unknown" : shop(n)));
        lake.sql("CREATE MATCH blanks ON lake.blank LEARN");
        assertThat(lake.sql("TABLE blanks")).isEmpty();
    }

    @Test
    void saysThatAnswersContradict() {
        lake.sql("CREATE MATCH muddled ON lake.shops LEARN");
        Matches matches = lake.weft.matches(Progress.NONE, new Cancellation());
        Labeller labeller = matches.labeller("muddled", Optional.empty());
        labeller.say("1", "2", "yes").close();
        labeller.say("2", "3", "yes").close();
        labeller.say("1", "3", "no").close();
        try (Result pairs = matches.show("muddled", false)) {
            assertThat(pairs.notes()).anyMatch(note -> note.contains("1 pair answered no"));
        }
    }

    @Test
    void keysAreNotCompared() {
        lake.sql("CREATE VIEW renumbered AS SELECT id - 999 AS id, payee, address FROM lake.payees");
        assertThat(lake.sql("EXPLAIN CREATE MATCH trial ON lake.shops, renumbered LEARN")
                        .get(0)
                        .toString())
                .contains("payee")
                .doesNotContainPattern("\\bid\\b");
    }

    @ParameterizedTest
    @CsvSource({"lake.shops.name, lake.payees.address, 40", "lake.slips.address, lake.shops.name, 41"})
    void pathsGoThroughIt(String one, String other, int rows) {
        List<Object> path = lake.weft.paths(List.of(one, other), 10, new Cancellation()).toList().stream()
                .filter(found ->
                        ((List<?>) found.get(1)).size() == 2 && found.toString().contains("joins through"))
                .findFirst()
                .orElseThrow();
        assertThat(path.get(3)).isEqualTo((long) rows);
        assertThat(lake.sql((String) path.get(path.size() - 1))).hasSize(rows);
    }

    @Test
    void isListedAsALink() {
        assertThat(lake.weft
                        .links(Optional.of("lake.payees"), Optional.of("match"))
                        .toList())
                .singleElement()
                .asString()
                .contains("lake.shops", "[payee, address]", "the match paid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lake.shops LEARN ONE TO ONE | Within one table
            lake.shops LEARN IGNORE (stret) | Did you mean street
            lake.shops LEARN IGNORE (name, street, staff) | no column to compare
            lake.shops, lake.payees LEARN COMPARE (name = street) | no column street in b
            lake.shops LEARN BUDGET 1.5 | whole number
            lake.shops LEARN SEED 1 SEED 2 | SEED twice
            lake.shops | SIMILARITY or LEARN
            """)
    void refuses(String body, String reason) {
        assertThatThrownBy(() -> lake.sql("CREATE MATCH bad ON " + body)).hasMessageContaining(reason);
    }
}
