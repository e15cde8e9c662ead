package dev.weft.cleaning.entity.decide;

import static dev.weft.cleaning.entity.compare.Tables.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeciderTest {
    private static final int TRIALS = 300;

    @Test
    void everyAnswerComesOutAsGivenAndANoSharesAClusterOnlyThroughYeses() {
        int conflicts = 0;
        for (int seed = 0; seed < TRIALS; seed++) {
            Random random = new Random(seed);
            Corpus corpus = random.nextBoolean() ? corpus(14) : corpus(7, 7);
            List<Label> labels = new ArrayList<>();
            drawn(corpus, random, 0.15)
                    .forEach((pair, chance) ->
                            labels.add(new Label((int) (pair >>> 32), pair.intValue(), chance > 0.5)));
            Cardinality cardinality = List.of(Cardinality.values()).get(random.nextInt(4));

            Decision decision = Decider.decide(corpus, scored(drawn(corpus, random, 0.5)), cardinality, labels, WORK);

            PairList pairs = decision.pairs().pairs();
            int[] clusters = closure(corpus, pairs);
            int[] chains = closure(
                    corpus, Label.pairs(labels.stream().filter(Label::same).toList()));
            for (Label label : labels) {
                boolean chained = chains[label.left()] == chains[label.right()];
                assertThat(pairs.indexOf(label.left(), label.right()) >= 0)
                        .as("seed %d", seed)
                        .isEqualTo(label.same());
                assertThat(clusters[label.left()] == clusters[label.right()])
                        .as("seed %d", seed)
                        .isEqualTo(chained);
                assertThat(decision.conflicts().contains(label)).isEqualTo(chained && !label.same());
            }
            assertThat(pairs.size() + decision.conflicts().size())
                    .as("every pair of every cluster, with seed %d", seed)
                    .isEqualTo(within(corpus, record -> clusters[record]).size());
            conflicts += decision.conflicts().size();
        }
        assertThat(conflicts).isPositive();
    }

    @Test
    void aLimitOfOnePartnerHoldsAndLeavesNoLikelyPairFree() {
        for (int seed = 0; seed < TRIALS; seed++) {
            Random random = new Random(seed);
            Corpus corpus = corpus(8, 8);
            ScoredPairs chances = scored(drawn(corpus, random, 0.4));
            Cardinality cardinality = List.of(Cardinality.ONE_TO_ONE, Cardinality.ONE_TO_MANY, Cardinality.MANY_TO_ONE)
                    .get(seed % 3);

            PairList pairs = Decider.decide(corpus, chances, cardinality, List.of(), WORK)
                    .pairs()
                    .pairs();

            List<Integer> lefts =
                    IntStream.range(0, pairs.size()).mapToObj(pairs::left).toList();
            List<Integer> rights =
                    IntStream.range(0, pairs.size()).mapToObj(pairs::right).toList();
            assertThat(cardinality.hasOneRight() ? lefts : List.of()).doesNotHaveDuplicates();
            assertThat(cardinality.hasOneLeft() ? rights : List.of()).doesNotHaveDuplicates();
            for (int at : Decider.bestFirst(chances)) {
                assertThat((cardinality.hasOneRight()
                                        && lefts.contains(chances.pairs().left(at)))
                                || (cardinality.hasOneLeft()
                                        && rights.contains(chances.pairs().right(at))))
                        .as("seed %d", seed)
                        .isTrue();
            }
        }
    }

    @Test
    void theLikelierPairTakesTheOnlyPlace() {
        ScoredPairs chances =
                scored(Map.of(PairList.pack(0, 2), 0.8f, PairList.pack(1, 2), 0.9f, PairList.pack(0, 3), 0.6f));

        Decision decision = Decider.decide(corpus(2, 2), chances, Cardinality.ONE_TO_ONE, List.of(), WORK);

        assertThat(decision.pairs().pairs().packed()).containsExactly(PairList.pack(0, 3), PairList.pack(1, 2));
    }

    @Test
    void aStrayPairChainsNoClustersAndAMissingOneSplitsNone() {
        for (int seed = 0; seed < TRIALS; seed++) {
            Random random = new Random(seed);
            int half = 2 * random.nextInt(4, 12);
            Corpus corpus = random.nextBoolean() ? corpus(2 * half) : corpus(half, half);
            PairList truth = within(corpus, record -> record % 2);
            Map<Long, Float> chances = new HashMap<>();
            truth.packed().forEach(pair -> chances.put(pair, random.nextFloat(0.6f, 0.95f)));
            chances.remove(truth.packed().toArray()[random.nextInt(truth.size())]);
            chances.put(PairList.pack(2 * random.nextInt(half / 2), half + 1), random.nextBoolean() ? 1 : 0.7f);

            Decision decision = Decider.decide(corpus, scored(chances), Cardinality.MANY_TO_MANY, List.of(), WORK);

            assertThat(decision.pairs().pairs().packed().toArray())
                    .as("seed %d", seed)
                    .isEqualTo(truth.packed().toArray());
        }
    }

    @Test
    void aRecordStaysOutOfAClusterThatItIsMostlyUnlike() {
        ScoredPairs chances =
                scored(Map.of(PairList.pack(0, 1), 0.9f, PairList.pack(1, 2), 0.6f, PairList.pack(0, 2), 0.1f));

        Decision decision = Decider.decide(corpus(3), chances, Cardinality.MANY_TO_MANY, List.of(), WORK);

        assertThat(decision.pairs().pairs().packed()).containsExactly(PairList.pack(0, 1));
    }

    @Test
    void refusesAClusterWithTooManyPairs() {
        Map<Long, Float> star = new HashMap<>();
        IntStream.range(1, 7000).forEach(record -> star.put(PairList.pack(0, record), 1f));

        assertThatThrownBy(() -> Decider.decide(corpus(7000), scored(star), Cardinality.MANY_TO_MANY, List.of(), WORK))
                .isInstanceOf(WeftException.class)
                .hasMessageContainingAll("24,496,500 pairs", "limit is 20,000,000", "7,000 rows");
    }

    private static Corpus corpus(int... sizes) {
        return new Corpus(Arrays.stream(sizes)
                .mapToObj(size -> Tables.of("name", Collections.nCopies(size, "x")))
                .toList());
    }

    /** A share of all pairs, with any chances. */
    private static Map<Long, Float> drawn(Corpus corpus, Random random, double share) {
        Map<Long, Float> chances = new HashMap<>();
        Tables.allPairs(corpus)
                .packed()
                .filter(pair -> random.nextDouble() < share)
                .forEach(pair -> chances.put(pair, random.nextFloat()));
        return chances;
    }

    private static ScoredPairs scored(Map<Long, Float> chances) {
        PairList pairs = PairList.of(chances.keySet().stream().mapToLong(pair -> pair));
        float[] scores = new float[pairs.size()];
        chances.forEach((pair, chance) -> scores[pairs.indexOf((int) (pair >>> 32), pair.intValue())] = chance);
        return new ScoredPairs(pairs, scores);
    }

    private static PairList within(Corpus corpus, IntUnaryOperator cluster) {
        return PairList.of(Tables.allPairs(corpus)
                .packed()
                .filter(pair -> cluster.applyAsInt((int) (pair >>> 32)) == cluster.applyAsInt((int) pair)));
    }

    /** For each record, a number that it shares with those to which the pairs connect it. */
    private static int[] closure(Corpus corpus, PairList pairs) {
        int[] clusters = IntStream.range(0, corpus.size()).toArray();
        for (int at = 0; at < pairs.size(); at++) {
            int gone = clusters[pairs.left(at)];
            int kept = clusters[pairs.right(at)];
            Arrays.setAll(clusters, record -> clusters[record] == gone ? kept : clusters[record]);
        }
        return clusters;
    }
}
