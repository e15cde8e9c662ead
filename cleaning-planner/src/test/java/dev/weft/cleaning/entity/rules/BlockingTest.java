package dev.weft.cleaning.entity.rules;

import static dev.weft.cleaning.entity.compare.Tables.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.compare.PairFeatures;
import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.guess.Guess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockingTest {
    private static final int ROWS = 600;

    private final Random random = new Random(1);

    @Test
    void findsThePairsThatAShortColumnDecidesAndLongOnesDrown() {
        Corpus corpus = drowned();
        PairList neighbours = Neighbours.find(corpus, WORK);

        PairList missed = learn(corpus, neighbours, 20).missed(corpus, WORK);

        assertThat(partners(neighbours)).isLessThan(ROWS * 3 / 4);
        assertThat(partners(neighbours.union(missed))).isEqualTo(ROWS);
        assertThat(missed.size()).isLessThan(ROWS);
    }

    @Test
    void dropsMostCandidatesButNoMatchAndAddsNoneWhereTheNeighboursDo() {
        Corpus corpus = plain();
        PairList neighbours = Neighbours.find(corpus, WORK);

        Blocking blocking = learn(corpus, neighbours, 20);
        ScoredPairs chances = blocking.chances(WORK);

        assertThat(blocking.words())
                .isNotEmpty()
                .allMatch(rule -> rule.matches("No match if \\w+: .* is at most [01]\\.\\d\\d.*"));
        int[] dropped =
                IntStream.range(0, neighbours.size()).filter(blocking::drops).toArray();
        assertThat(dropped.length).isGreaterThan(neighbours.size() / 2);
        assertThat(IntStream.of(dropped).filter(at -> isMatch(neighbours, at) || chances.score(at) > 0.25))
                .isEmpty();
        assertThat(IntStream.range(0, neighbours.size())
                        .filter(at -> isMatch(neighbours, at) && chances.score(at) > 0.5)
                        .count())
                .isEqualTo(ROWS);
        assertThat(blocking.missed(corpus, WORK).size()).isZero();
    }

    @Test
    void learnsNoRuleFromTooFewMatches() {
        Corpus corpus = plain();

        assertThat(learn(corpus, Neighbours.find(corpus, WORK), 2).words()).isEmpty();
    }

    private Corpus plain() {
        List<String> lines = Stream.generate(() -> Tables.word(random, 8, 12) + "|" + Tables.word(random, 8, 12))
                .limit(ROWS)
                .toList();
        return new Corpus(List.of(Tables.of("name|town", lines), Tables.of("name|town", lines)));
    }

    /** Parts with a serial number and three stock texts, which each table has chosen for itself. */
    private Corpus drowned() {
        List<String> stock = Stream.generate(() -> Stream.generate(() -> Tables.word(random, 6, 26))
                        .limit(30)
                        .collect(Collectors.joining(" ")))
                .limit(24)
                .toList();
        List<String> left = new ArrayList<>();
        List<String> right = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            String serial = Tables.word(random, 6, 26);
            left.add(serial + texts(stock));
            right.add(serial + texts(stock));
        }
        return new Corpus(
                List.of(Tables.of("serial|terms|care|note", left), Tables.of("serial|terms|care|note", right)));
    }

    private String texts(List<String> stock) {
        int each = stock.size() / 3;
        return IntStream.range(0, 3)
                .mapToObj(column -> "|" + stock.get(column * each + random.nextInt(each)))
                .collect(Collectors.joining());
    }

    /** From so many matches among the candidates, and three times as many others. */
    private Blocking learn(Corpus corpus, PairList candidates, int matches) {
        List<Label> all = IntStream.range(0, candidates.size())
                .mapToObj(at -> new Label(candidates.left(at), candidates.right(at), isMatch(candidates, at)))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(all, random);
        List<Label> labels = Stream.concat(
                        all.stream().filter(Label::same).limit(matches),
                        all.stream().filter(label -> !label.same()).limit(3L * matches))
                .toList();
        PairFeatures features = PairFeatures.of(corpus, Alignment.of(corpus, MatchTerms.USUAL));
        FeatureTable table = features.compute(candidates, WORK);
        ScoredPairs guess = Guess.of(corpus, candidates, Alignment.of(corpus, MatchTerms.USUAL), MatchTerms.USUAL, WORK)
                .chances();
        return new Blocking(features.list(), table, guess, Forest.train(table, guess, labels, 1), labels, 1);
    }

    private static boolean isMatch(PairList pairs, int at) {
        return pairs.right(at) == ROWS + pairs.left(at);
    }

    private static long partners(PairList pairs) {
        return IntStream.range(0, pairs.size()).filter(at -> isMatch(pairs, at)).count();
    }
}
