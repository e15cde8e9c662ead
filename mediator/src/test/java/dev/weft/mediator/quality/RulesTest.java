package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.CellQuestion;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import dev.weft.mediator.Review;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {

    @AutoClose
    private static Lake lake;

    private static int tables;

    @BeforeAll
    static void open(@TempDir Path root) {
        lake = new Lake(root);
        List<String> cities = List.of("Portland", "Salem", "Köln", "Bend", "Bent", "");
        lake.write("cities", "id,name", cities.size(), at -> at + "," + cities.get(at - 1));
    }

    /** A new table, whose rows are numbered in {@code id}. */
    private static String table(String header, String... rows) {
        String name = "t" + ++tables;
        lake.write(name, "id," + header, rows.length, at -> at + "," + rows[at - 1]);
        return "lake." + name;
    }

    private static List<String> notes(String statement) {
        try (Result result = lake.weft.sql(statement, new Cancellation())) {
            result.toList();
            return result.notes();
        }
    }

    /** Each row with spaces between its values. */
    private static List<String> rows(String query) {
        return lake.sql(query).stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }

    private static List<String> after(String rule, String header, String... rows) {
        String table = table(header, rows);
        lake.sql("CREATE RULE r" + tables + " ON " + table + " " + rule);
        return rows("SELECT * FROM " + table + " ORDER BY id");
    }

    private static List<String> violations() {
        return rows("SELECT \"row\", \"column\", value, outcome, new_value FROM r" + tables + " ORDER BY 1, 2");
    }

    @Test
    void nearestCountsCharactersAndATieOnlyFlags() {
        String table = table("city", "Portland", "Portlnd", "Koln", "Benx", "Paris", "", "Portlnd");
        assertThat(notes("CREATE RULE known_city ON " + table
                        + " CHECK (city IN (SELECT name FROM lake.cities)) REPAIR NEAREST(0.75), REMOVE"))
                .contains("It changes 3 cells in 3 rows, removes 1 row and flags 1 row, of 7 rows in " + table + ".");
        assertThat(rows("SELECT * FROM " + table + " ORDER BY id"))
                .containsExactly("1 Portland", "2 Portland", "3 Köln", "4 Benx", "6 null", "7 Portland");
        assertThat(rows("SELECT id FROM " + table + " WHERE city = 'Portland' ORDER BY id"))
                .containsExactly("1", "2", "7");
        assertThat(rows("SELECT * FROM known_city WHERE \"row\" IN ('3', '4', '5') ORDER BY 2"))
                .containsExactly(
                        "known_city 3 city Koln repaired Köln",
                        "known_city 4 city Benx tied null",
                        "known_city 5 city Paris removed null");
    }

    @Test
    void eachRepairWorksOnWhatTheLastOneLeft() {
        assertThat(after(
                        "CHECK (state IN ('OREGON', 'IDAHO')) REPAIR SET state = upper(state), NEAREST(0.8), DEFAULT('?'), IGNORE",
                        "state",
                        "idaho",
                        "oregan",
                        "utah",
                        "IDAHO"))
                .containsExactly("1 IDAHO", "2 OREGON", "3 ?", "4 IDAHO");
        assertThat(violations())
                .containsExactly(
                        "1 state idaho repaired IDAHO", "2 state oregan repaired OREGON", "3 state utah changed ?");
    }

    @Test
    void aRuleWithoutRepairsOnlyFlags() {
        assertThat(after("CHECK (low <= high)", "low,high", "1,2", "4,3", ",1"))
                .containsExactly("1 1 2", "2 4 3", "3 null 1");
        assertThat(violations()).containsExactly("2 high 3 flagged null", "2 low 4 flagged null");
    }

    @Test
    void theMajorityWinsAndNullTakesNoPart() {
        assertThat(after(
                        "DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT, REMOVE",
                        "zip,city",
                        "a,X",
                        "a,X",
                        "a,Y",
                        "a,",
                        "b,P",
                        "b,Q",
                        ",M",
                        ",M",
                        ",N"))
                .containsExactly(
                        "1 a X", "2 a X", "3 a X", "4 a null", "5 b P", "6 b Q", "7 null M", "8 null M", "9 null N");
        assertThat(violations()).containsExactly("3 city Y repaired X", "5 city P tied null", "6 city Q tied null");
    }

    @Test
    void aRuleIsAWayOutForMisfits() {
        String table = table(
                "qty",
                Stream.concat(
                                Stream.of("12 pcs", "many", "\"about 1,200\"", "5k", "3 dozen"),
                                Stream.generate(() -> "1").limit(200))
                        .toArray(String[]::new));
        assertThatThrownBy(() -> lake.sql("SELECT sum(qty) FROM " + table)).hasMessageContaining("a rule");
        lake.sql("CREATE RULE whole ON " + table
                + " CHECK (TRY_CAST(qty AS int) IS NOT NULL OR qty IS NULL) REPAIR PARSE, DEFAULT(NULL)");
        assertThat(lake.number("SELECT sum(qty) FROM " + table)).isEqualTo(1412);
        lake.sql("CREATE RULE small ON " + table + " CHECK (qty < 100) REPAIR DEFAULT(99)");
        assertThat(lake.number("SELECT sum(qty) FROM " + table + " WHERE qty > 1"))
                .isEqualTo(111);
    }

    @Test
    void aRepairMayBeLongerThanAnyStoredNumber() {
        assertThat(after("CHECK (FALSE) REPAIR SET price = price * 1000", "price", "1.25", "9.50"))
                .containsExactly("1 1250.00", "2 9500.00");
        String table = table(
                "price",
                Stream.concat(
                                Stream.of("\"EUR 1,200.50 net\"", "0.125 kg", "\"about 1,200\""),
                                Stream.generate(() -> "0.25").limit(100))
                        .toArray(String[]::new));
        lake.sql("CREATE RULE r" + tables + " ON " + table
                + " CHECK (price IS NULL OR TRY_CAST(price AS numeric) IS NOT NULL) REPAIR PARSE, DEFAULT(5000)");
        assertThat(violations())
                .containsExactly(
                        "1 price EUR 1,200.50 net repaired 1200.50",
                        "2 price 0.125 kg repaired 5000.00",
                        "3 price about 1,200 repaired 5000.00");
        assertThat(lake.number("SELECT sum(price) FROM " + table + " WHERE price > 1"))
                .isEqualTo(11200.5);
    }

    @Test
    void anAnsweredCellIsNeitherChangedNorRemoved() {
        String table = table("city", "Salem", "Salm", "Paris", "Rome");
        lake.weft.correct(table, "2", "city", "Salm", new Cancellation()).close();
        lake.weft.correct(table, "3", "city", "Lyon", new Cancellation()).close();
        lake.sql("CREATE RULE r" + tables + " ON " + table + " CHECK (city IN ('Salem')) REPAIR NEAREST(0.5), REMOVE");
        assertThat(rows("SELECT city FROM " + table + " ORDER BY id")).containsExactly("Salem", "Salm", "Lyon");
        assertThat(violations())
                .containsExactly("2 city Salm answered null", "3 city Lyon answered null", "4 city Rome removed null");
    }

    @Test
    void retainSparesOneRowOfEachGroup() {
        String[] rows = {"a,1", "a,3", "a,2", "b,1", ",1", ",1"};
        assertThat(after("UNIQUE (code) REPAIR RETAIN(1), REMOVE", "code,n", rows))
                .containsExactly("1 a 1", "4 b 1", "5 null 1", "6 null 1");
        assertThat(after("UNIQUE (code) REPAIR RETAIN(1) BY (n DESC), DEFAULT(NULL)", "code,n", rows))
                .startsWith("1 null 1", "2 a 3", "3 null 2", "4 b 1");
        assertThat(after("DEPENDS (code) -> (n) REPAIR RETAIN(9), REMOVE", "code,n", rows))
                .containsExactly("3 a 2", "4 b 1", "5 null 1", "6 null 1");
    }

    @Test
    void pickKeepsTheFirstThatIsPresent() {
        assertThat(after(
                        "CHECK (num_nonnulls(a, b, c) = 1) REPAIR PICK(b, a, c), REMOVE",
                        "a,b,c",
                        "x,y,z",
                        "x,,z",
                        ",,z",
                        ",,"))
                .containsExactly("1 null y null", "2 x null null", "3 null null z");
    }

    @Test
    void aBiasIsShiftedAway() {
        String[] rows = {"105", "115", "125", "135", "145", ""};
        assertThat(after("DISTRIBUTION (n) UNIFORM(0, 50) WITHIN 0.11 REPAIR CORRECT_BIAS, REMOVE", "n", rows))
                .containsExactly("1 5", "2 15", "3 25", "4 35", "5 45", "6 null");
        assertThat(after("DISTRIBUTION (n) NORMAL(125, 15) WITHIN 0.15 REPAIR REMOVE", "n", rows))
                .hasSize(6);
        assertThat(after("DISTRIBUTION (n) NORMAL(125, 15) WITHIN 0.14 REPAIR REMOVE", "n", rows))
                .hasSize(1);
        assertThat(after("AGGREGATE avg(n) = 25 WITHIN 1 REPAIR CORRECT_BIAS", "n", rows))
                .startsWith("1 5", "2 15");
    }

    @Test
    void aRepairedCellScoresItsConfidenceAndAFlaggedOneLittle() {
        String table = table("zip,city,n", "a,Portland,1", "a,Portlnd,1", "a,Portland,-1", "a,Salem,1", "b,Paris,1");
        lake.sql("CREATE RULE near ON " + table + " CHECK (city IN ('Portland', 'Salem')) REPAIR NEAREST(0.8), REMOVE");
        lake.sql("CREATE RULE most ON " + table + " DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT");
        lake.sql("CREATE RULE plus ON " + table + " CHECK (n > 0)");
        assertThat(rows("SELECT id, CLEANLINESS(city) FROM " + table)).contains("2 0.875", "4 0.75");
        assertThat(lake.number("SELECT CLEANLINESS(n) FROM " + table + " WHERE id = 3"))
                .isLessThan(0.11);
        assertThat(lake.weft
                        .why(
                                "SELECT city FROM " + table + " WHERE id = 2",
                                1,
                                "city",
                                SqlOptions.DEFAULT,
                                new Cancellation())
                        .toList())
                .anySatisfy(cell -> assertThat(cell).contains("Portland", 0.875, "was repaired by the rule near"));
        assertThat(notes("TABLE " + table)).containsExactly("3 rules are in force on " + table + ".");
        assertThat(lake.sql("TABLE " + table, SqlOptions.DEFAULT.withRaw(true))).hasSize(5);
        assertThat(lake.weft.rules(Optional.of(table), new Cancellation()).toList())
                .extracting(rule -> rule.get(0))
                .containsExactly("near", "most", "plus");
        assertThat(lake.weft.violations(Optional.of(table), new Cancellation()).toList())
                .extracting(cell -> cell.get(0) + " " + cell.get(2) + " " + cell.get(5))
                .containsExactly("near 2 repaired", "near 5 removed", "most 4 repaired", "plus 3 flagged");
    }

    @Test
    void errorsAndReviewGoByWhatTheRulesLeave() {
        List<String> odd = List.of("Portlnd", "Portlanx", "Bend");
        lake.write(
                "typos",
                "id,city",
                300,
                at -> at + ","
                        + (at <= 3
                                ? odd.get(at - 1)
                                : at % 2 == 0 || at > 280 ? "Portland" : at < 100 ? "Bend" : "Salem"));
        assertThat(lake.suspects("typos"))
                .containsExactlyInAnyOrder("1 city=Portlnd -> Portland", "2 city=Portlanx -> Portland");
        lake.sql("CREATE RULE gone ON lake.typos CHECK (city <> 'Portlanx') REPAIR REMOVE");
        lake.sql("CREATE RULE mended ON lake.typos CHECK (city IN ('Portland', 'Salem', 'Bend')) REPAIR NEAREST(0.8)");
        lake.sql("CREATE RULE early ON lake.typos CHECK (city <> 'Bend') WHERE id = 3");
        assertThat(lake.errors("typos"))
                .singleElement()
                .satisfies(cell -> assertThat(cell).contains("3", "Bend", "breaks the rule early"));

        try (Review review = lake.weft.review("SELECT city FROM lake.typos WHERE id = 1", 1, new Cancellation())) {
            CellQuestion question = review.next(Duration.ZERO).orElseThrow();
            assertThat(question.value()).isEqualTo("Portlnd");
            assertThat(question.suggestion()).isEqualTo("Portland");
            review.answer("Salem");
        }
        assertThat(rows("SELECT id, city, CLEANLINESS(city) FROM lake.typos")).contains("1 Salem 1.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CHECK (cty = 'x')                                  | cty
            CHECK (n + 1)                                      | must be true or false
            CHECK (sum(n) > 1)                                 | cannot aggregate
            CHECK (n > random())                               | cannot use random()
            CHECK (n > (SELECT random()))                      | cannot use random()
            CHECK (n > 0) REPAIR DEFAULT('few')                | few
            CHECK (n > 0) REPAIR DEFAULT(1.5)                  | would round
            CHECK (n > 0) REPAIR SET n = city                  | is of type text
            CHECK (n > id) REPAIR DEFAULT(1)                   | exactly one column
            CHECK (n > 0) REPAIR NEAREST(0.8)                  | needs a list
            CHECK (city IN ('a')) REPAIR NEAREST(80)           | from 0 to 1
            CHECK (n > 0) REPAIR MOST_FREQUENT                 | repairs a DEPENDS rule
            CHECK (n > 0) REPAIR PARSE                         | PARSE needs
            CHECK (n > 0) REPAIR RETAIN(1)                     | UNIQUE or DEPENDS
            CHECK (n > 0) REPAIR REMOVE, DEFAULT(1)            | Put it last
            DEPENDS (n) -> (n)                                 | both sides
            DEPENDS (n) -> (town)                              | town
            AGGREGATE sum(city) = 1                            | column of numbers
            """)
    void aRuleThatCannotWorkIsRefusedWithItsPlace(String rule, String message) {
        lake.write("plain", "id,city,n", 1, at -> "1,Salem,2");
        assertThatThrownBy(() -> lake.sql("CREATE RULE bad ON lake.plain\n" + rule))
                .isInstanceOf(WeftException.class)
                .hasMessageContaining(message)
                .hasMessageContaining("line 2");
    }

    @Test
    void aFailureNamesItsPlaceInTheWholeStatement() {
        String table = table("n", "1");
        for (String statement : List.of(
                "EXPLAIN CREATE OR REPLACE RULE bad\nON " + table + " CHECK (\n  nope > 1)",
                "CREATE MAP bad\nFROM " + table + " INTO u (\n  nope) IDENTIFIED BY (nope)",
                "CREATE MATCH bad\nON " + table + " SIMILARITY\n  nope THRESHOLD 1",
                "CREATE FUSION bad\nON " + table + " BY (\n  nope)")) {
            assertThatThrownBy(() -> lake.sql(statement)).hasMessageContaining("(line 3, column 3)");
        }
    }

    @Test
    void sameComparesInADeclarationAsInAQuery() {
        assertThat(after("CHECK (SAME(a, b)) REPAIR REMOVE", "a,b", "Salem,SALEM", "Salem,Bend", "Bend,"))
                .containsExactly("1 Salem SALEM", "3 Bend null");
        assertThat(after("CHECK (MEMBER_OF(ip, '10.0.0.0/8')) REPAIR REMOVE", "ip", "10.1.2.3", "11.1.2.3", "10.9.9.9"))
                .containsExactly("1 10.1.2.3", "3 10.9.9.9");
        lake.sql("CREATE MAP seen FROM " + table("city", "SALEM", "Paris")
                + " t JOIN lake.cities c ON SAME(t.city, c.name) INTO places (c.name) IDENTIFIED BY (name)");
        assertThat(rows("SELECT name FROM seen.places")).containsExactly("Salem");
    }

    @Test
    void tooManyComparisonsAreRefusedBeforeTheyStart() {
        lake.write("many", "id,name", 15_000, at -> at + ",name " + at);
        assertThatThrownBy(
                        () -> lake.sql(
                                "CREATE RULE slow ON lake.many CHECK (name IN (SELECT upper(name) FROM lake.many)) REPAIR NEAREST(0.5)"))
                .hasMessageContaining("15,000 wrong values with 15,000 listed ones");
    }

    @Test
    void rulesOfTwoTablesCannotWaitForEachOther() {
        String one = table("n", "1");
        String other = table("n", "1");
        lake.sql("CREATE RULE there ON " + one + " CHECK (n IN (SELECT n FROM " + other + ")) REPAIR REMOVE");
        assertThatThrownBy(() -> lake.sql(
                        "CREATE RULE back ON " + other + " CHECK (n IN (SELECT n FROM " + one + ")) REPAIR REMOVE"))
                .hasMessageContaining("would be made from itself")
                .hasMessageNotContaining("DROP RULE back");
    }
}
