package dev.weft.cleaning.entity.forest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pairs match if their first feature is high and their second is not low. The guess knows only of the first. */
class ForestTest {
    private static final int PAIRS = 2000;

    private final Random random = new Random(1);
    private final FeatureTable table =
            FeatureTable.of(Stream.generate(this::column).limit(8).toList());
    private final PairList pairs =
            PairList.of(IntStream.range(0, PAIRS).mapToLong(at -> PairList.pack(at, PAIRS + at)));
    private final ScoredPairs guess = guess();

    private byte[] column() {
        byte[] codes = new byte[PAIRS];
        random.nextBytes(codes);
        return codes;
    }

    private ScoredPairs guess() {
        float[] chances = new float[PAIRS];
        for (int pair = 0; pair < PAIRS; pair++) {
            chances[pair] = (float) (1 / (1 + Math.exp((170 - table.code(0, pair)) / 15.0)));
        }
        return new ScoredPairs(pairs, chances);
    }

    private boolean matches(int pair) {
        return table.code(0, pair) > 180 && table.code(1, pair) > 60;
    }

    private Label answer(int pair) {
        return new Label(pair, PAIRS + pair, matches(pair));
    }

    private ScoredPairs learn(List<Label> labels) {
        Forest forest = Forest.train(table, guess, labels, 1);
        float[] chances = new float[PAIRS];
        IntStream.range(0, PAIRS).forEach(pair -> chances[pair] = forest.chance(pair));
        return new ScoredPairs(guess.pairs(), chances);
    }

    private long errors(ScoredPairs chances) {
        return IntStream.range(0, PAIRS)
                .filter(pair -> (chances.score(pair) > 0.5) != matches(pair))
                .count();
    }

    private List<Label> ask(int batches, int size) {
        List<Label> labels = new ArrayList<>();
        for (int batch = 0; batch < batches; batch++) {
            PairList passed =
                    PairList.of(labels.stream().mapToLong(label -> PairList.pack(label.left(), label.right())));
            Arrays.stream(Questions.next(table, learn(labels), passed, size, 1))
                    .forEach(pair -> labels.add(answer(pair)));
        }
        return labels;
    }

    @Test
    void withoutLabelsOnCandidatesTheGuessStands() {
        assertThat(learn(List.of())).usingRecursiveComparison().isEqualTo(guess);
        assertThat(learn(List.of(new Label(0, 1, true))))
                .usingRecursiveComparison()
                .isEqualTo(guess);
    }

    @Test
    void batchesTeachWhatTheGuessMissesAndAskNothingTwice() {
        List<Label> labels = ask(8, 20);
        assertThat(labels).hasSize(160).doesNotHaveDuplicates();
        assertThat(errors(learn(labels))).isLessThan(errors(guess) / 4);
    }

    @Test
    void oneLargeWorksheetSpansTheChancesAndTeachesToo() {
        List<Label> labels = ask(1, 300);
        assertThat(labels.stream()
                        .map(label -> (int) (guess.score(label.left()) * 5))
                        .distinct())
                .containsExactlyInAnyOrder(0, 1, 2, 3, 4);
        assertThat(errors(learn(labels))).isLessThan(errors(guess) / 3);
    }

    @Test
    void aFewWrongAnswersDoLittleHarm() {
        List<Label> labels = ask(1, 300);
        for (int at = 0; at < labels.size(); at += 20) {
            labels.set(
                    at,
                    new Label(
                            labels.get(at).left(),
                            labels.get(at).right(),
                            !labels.get(at).same()));
        }
        assertThat(errors(learn(labels))).isLessThan(errors(guess) / 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void answersThatAreAllAlikeDoNotSweepTheRestAlong(boolean same) {
        List<Label> labels = IntStream.range(0, PAIRS)
                .filter(pair -> matches(pair) == same)
                .limit(30)
                .mapToObj(this::answer)
                .toList();
        assertThat(errors(learn(labels))).isLessThan(errors(guess) * 5 / 4);
    }

    @Test
    void yesesAtTheBoundaryAreNotCarriedToPairsThatTheGuessRulesOut() {
        ScoredPairs learned = learn(IntStream.range(0, PAIRS)
                .filter(pair -> Math.abs(guess.score(pair) - 0.5) < 0.2)
                .mapToObj(pair -> new Label(pair, PAIRS + pair, true))
                .toList());
        assertThat(IntStream.range(0, PAIRS).filter(pair -> guess.score(pair) < 0.01))
                .isNotEmpty()
                .allMatch(pair -> learned.score(pair) < 0.5);
    }

    @Test
    void theOrderOfLabelsDoesNotMatter() {
        List<Label> labels = ask(1, 50);
        ScoredPairs forwards = learn(labels);
        ScoredPairs backwards = learn(Lists.reverse(labels));
        assertThat(IntStream.range(0, PAIRS)).allMatch(pair -> forwards.score(pair) == backwards.score(pair));
    }

    @Test
    void moreQuestionsThanCandidatesGiveThemAll() {
        assertThat(Questions.next(table, guess, PairList.EMPTY, Integer.MAX_VALUE, 1))
                .hasSize(PAIRS)
                .doesNotHaveDuplicates();
        assertThat(Questions.next(table, guess, pairs, 10, 1)).isEmpty();
    }

    @Test
    void noCandidatesAreNoFault() {
        FeatureTable empty = FeatureTable.of(List.of(new byte[0]));
        ScoredPairs none = new ScoredPairs(PairList.EMPTY, new float[0]);
        assertThat(Forest.train(empty, none, List.of(answer(0)), 1).paths()).isEmpty();
        assertThat(Questions.next(empty, none, PairList.EMPTY, 10, 1)).isEmpty();
    }

    @Test
    void rulesThatSayNoHoldMostlyForPairsThatDoNotMatch() {
        int[] ruledOut = Forest.train(table, guess, ask(1, 300), 1).paths().stream()
                .filter(rule -> rule.chance() < 0.05)
                .flatMapToInt(rule -> IntStream.range(0, PAIRS)
                        .filter(pair -> rule.conditions().stream()
                                .allMatch(condition -> condition.holds(table.code(condition.feature(), pair)))))
                .toArray();
        assertThat(Arrays.stream(ruledOut).filter(this::matches).count()).isLessThan(ruledOut.length / 20);
    }
}
