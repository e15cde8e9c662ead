package dev.weft.cleaning.entity.guess;

import static dev.weft.cleaning.entity.compare.Tables.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The first column of each row names its entity, and is kept from the guess. */
class GuessTest {
    private static final List<String> CUSTOMERS = List.of(
            "1|Alice Johnson|alice.johnson@example.com|Chicago",
            "1|Alice Jonson|alice.johnson@example.com|Chicago",
            "2|Bob Williams|bob.williams@example.com|Denver",
            "2|Robert Williams|bob.williams@example.com|Denver",
            "3|Carla Gómez|carla.gomez@example.com|Austin",
            "3|CARLA GOMEZ||Austin",
            "4|David Lee|david.lee@example.com|Chicago",
            "5|Daniel Lee|daniel.lee@example.com|Chicago",
            "6|Emma Wilson|emma.wilson@example.com|Boston",
            "7|Emma Thompson|emma.thompson@example.com|Boston",
            "8|Jack Johnson|jack.johnson@example.com|Chicago");

    private final Random random = new Random(1);

    @Test
    void findsTheObviousDuplicatesOfATypedTableAndNoNamesakes() {
        assertExact(CUSTOMERS);
        assertExact(List.of("1|John Smith", "1|Jon Smith", "2|Mary Jones", "2|Mary Jones", "3|Susan Smith"));
        assertThat(assertExact(CUSTOMERS.subList(5, 11)).nothing()).contains(Guess.Nothing.STANDS_OUT);
    }

    @Test
    void linksTypedTablesWithoutPairingWhatIsLeftOver() {
        Guess guess = assertExact(
                List.of(
                        "1|Acme Corporation|Berlin",
                        "2|Globex Inc|Paris",
                        "3|Umbrella Ltd|London",
                        "4|Stark Industries|Rome"),
                List.of(
                        "1|ACME Corp.|Berlin",
                        "2|Globex Incorporated|Paris",
                        "5|Hooli Ltd|London",
                        "6|Wonka Industries|Oslo"));

        assertThat(guess.cardinality()).isEqualTo(Cardinality.ONE_TO_ONE);
    }

    @Test
    void tellsModelsOfAProductApart() {
        assertExact(List.of(
                "1|Sony WH-1000XM4 headphones",
                "1|Sony WH1000XM4 Headphones",
                "2|Sony WH-1000XM5 headphones",
                "3|Samsung Galaxy S22",
                "4|Samsung Galaxy S23"));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 200})
    void tellsTheMembersOfAHouseholdApart(int homes) {
        List<String> shared = rows(homes, at -> word() + "|" + at + " " + word() + " Road|555-" + (1000 + at));
        List<String> people = rows(2 * homes, at -> at + "|" + word() + " " + shared.get(at / 2));

        assertExact(Stream.concat(people.stream(), misspelt(people.subList(0, 1)).stream())
                .toList());
    }

    @Test
    void readsASeriesAlikeInBothInputsAndNamesAmongItAsNames() {
        List<String> series = rows(200, at -> at + "|Customer " + at);

        assertExact(series, List.of("17|customer 17", "1700|Customer 1700"));
        assertExact(Stream.concat(series.stream(), Stream.of("a|Ann", "b|Bo")).toList());
    }

    @Test
    void copiesChangeNothingButTheirNumber() {
        assertExact(Collections.nCopies(20, CUSTOMERS).stream()
                .flatMap(List::stream)
                .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 40, 400})
    void findsHoweverManyMatchesThereAre(int shared) {
        List<String> people = people(800);
        List<String> others = Stream.concat(
                        misspelt(people.subList(0, shared)).stream(),
                        people.stream().skip(400 + shared))
                .toList();

        Guess guess = assertExact(people.subList(0, 400), others);
        assertExact(Stream.concat(people.stream().limit(400), others.stream()).toList());

        assertThat(guess.nothing().isPresent()).isEqualTo(shared == 0);
    }

    @Test
    void saysWhenTablesHaveNothingInCommon() {
        assertThat(assertExact(people(50), rows(50, at -> "n" + at + "|" + (1000 + at)))
                        .nothing())
                .contains(Guess.Nothing.IN_COMMON);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 600})
    void findsNothingAmongRowsThatAreAlikeByNature(int size) {
        List<String> colours = List.of("red", "green", "blue", "black");
        List<String> customers = rows(size / 6, at -> word() + " " + word());
        List<String> products = rows(8, at -> word() + " " + word() + "|" + random.nextInt(10_000));

        assertExact(rows(size, at -> at + "|Customer " + at + "|customer" + at + "@example.com|" + any(colours)));
        assertExact(rows(
                size, at -> at + "|" + any(colours) + "|" + any(List.of("small", "large")) + "|" + random.nextInt(4)));
        assertExact(rows(
                size, at -> at + "|" + any(customers) + "|" + any(products) + "|2024-03-" + random.nextInt(10, 30)));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, ONE_TO_ONE", "1, 3, ONE_TO_MANY", "3, 1, MANY_TO_ONE", "3, 3, MANY_TO_MANY"})
    void worksOutTheCardinality(int lefts, int rights, Cardinality expected) {
        List<String> people = people(100);

        assertThat(assertExact(versions(people, lefts), versions(people, rights))
                        .cardinality())
                .isEqualTo(expected);
    }

    @Test
    void labelsReviseTheCardinalityUnlessItIsStated() {
        List<String> people = people(10).stream().sorted().toList();
        Corpus corpus = new Corpus(List.of(input(people.subList(0, 5)), input(people)));
        Guess guess = Guess.of(
                corpus, Tables.allPairs(corpus), Alignment.of(corpus, MatchTerms.USUAL), MatchTerms.USUAL, WORK);
        List<Label> labels = List.of(new Label(0, 10, true), new Label(0, 11, true));
        MatchTerms stated = new MatchTerms(Optional.of(Cardinality.ONE_TO_ONE), List.of(), 10, 1);

        assertThat(guess.cardinality()).isEqualTo(Cardinality.ONE_TO_ONE);
        assertThat(Cardinalities.of(corpus, MatchTerms.USUAL, guess.chances(), labels))
                .isEqualTo(Cardinality.ONE_TO_MANY);
        assertThat(Cardinalities.of(corpus, stated, guess.chances(), labels)).isEqualTo(Cardinality.ONE_TO_ONE);
    }

    /** Checks that the result is just the pairs of one entity. */
    @SafeVarargs
    private static Guess assertExact(List<String>... tables) {
        List<List<String>> sorted = new ArrayList<>();
        for (List<String> table : tables) {
            sorted.add(table.stream()
                    .sorted(Comparator.comparing(GuessTest::values))
                    .toList());
        }
        List<String> rows = sorted.stream().flatMap(List::stream).toList();
        Corpus corpus = new Corpus(sorted.stream().map(GuessTest::input).toList());
        List<String> entities =
                rows.stream().map(row -> row.substring(0, row.indexOf('|'))).toList();
        Guess guess = Guess.of(
                corpus, Neighbours.find(corpus, WORK), Alignment.of(corpus, MatchTerms.USUAL), MatchTerms.USUAL, WORK);
        PairList found = Decider.decide(corpus, guess.chances(), guess.cardinality(), List.of(), WORK)
                .pairs()
                .pairs();
        PairList truth = PairList.of(Tables.allPairs(corpus)
                .packed()
                .filter(pair -> entities.get((int) (pair >>> 32)).equals(entities.get((int) pair))));
        assertThat(shown(found, rows)).isEqualTo(shown(truth, rows));
        return guess;
    }

    private static List<String> shown(PairList pairs, List<String> rows) {
        return rows(pairs.size(), at -> rows.get(pairs.left(at)) + " = " + rows.get(pairs.right(at)));
    }

    private static Corpus.Input input(List<String> rows) {
        List<String> header = rows(values(rows.get(0)).split("\\|", -1).length, at -> "c" + at);
        return Tables.of(
                String.join("|", header), rows.stream().map(GuessTest::values).toList());
    }

    private static String values(String row) {
        return row.substring(row.indexOf('|') + 1);
    }

    private static List<String> rows(int size, IntFunction<String> row) {
        return IntStream.range(0, size).mapToObj(row).toList();
    }

    /** Their names and towns are shared with others. */
    private List<String> people(int size) {
        List<String> names = rows(size / 2, at -> word());
        List<String> towns = rows(10, at -> word());
        return rows(
                size,
                at -> at + "|" + any(names) + " " + any(names) + "|" + word() + " " + word() + " street|" + any(towns));
    }

    private List<String> versions(List<String> rows, int each) {
        return Collections.nCopies(each, rows).stream()
                .flatMap(all -> misspelt(all).stream())
                .toList();
    }

    /** Each with one letter more. */
    private List<String> misspelt(List<String> rows) {
        return rows.stream()
                .map(row -> new StringBuilder(row)
                        .insert(random.nextInt(row.indexOf('|') + 1, row.length()), Tables.word(random, 1, 26))
                        .toString())
                .toList();
    }

    private String word() {
        return Tables.word(random, 7, 26);
    }

    private String any(List<String> values) {
        return values.get(random.nextInt(values.size()));
    }
}
