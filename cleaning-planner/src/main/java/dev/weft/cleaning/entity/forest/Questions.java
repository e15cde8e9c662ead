package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the candidates whose labels would teach most. Each next one is both in doubt and unlike those before it. A
 * small batch stays near the boundary, and a large one spreads over all chances, since a model can be sure and wrong.
 * Likely and unlikely pairs take turns, or the many unlikely ones would leave the matches unchecked.
 */
public final class Questions {
    /** How many of the most doubted candidates are weighed for each question. */
    private static final int CHOICE = 3;

    /** Choosing unlike pairs takes quadratic time. Further questions follow in the order of their doubt. */
    private static final int MOST_SPREAD = 500;

    /** A smaller batch has as wide a choice as one of this size. */
    private static final int USUAL_BATCH = 20;

    /** At this place on one side of a batch, a sure pair is worth half of an even one that is as unlike the others. */
    private static final double PATIENCE = 100;

    /** How far a missing feature is from any value. */
    private static final int MISSING_APART = FeatureTable.FULL / 4;

    private record Doubted(int pair, double doubt) {}

    private Questions() {}

    /**
     * The places of the next candidates to ask about, the most useful first.
     *
     * @param passed pairs that are not to be asked, such as those with a label
     */
    public static int[] next(FeatureTable table, ScoredPairs chances, PairList passed, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed * 31 + passed.size());
        PairList pairs = chances.pairs();
        IntPredicate open = pair -> !passed.has(pairs, pair);
        IntPredicate likely = pair -> chances.score(pair) > 0.5;
        int[] yes = onSide(table, chances, likely.and(open), count, random);
        int[] no = onSide(table, chances, likely.negate().and(open), count, random);
        return IntStream.range(0, Math.max(yes.length, no.length))
                .flatMap(at ->
                        Stream.of(yes, no).filter(side -> at < side.length).mapToInt(side -> side[at]))
                .limit(count)
                .toArray();
    }

    /** As many as might be needed of one side, should the other have none. */
    private static int[] onSide(
            FeatureTable table, ScoredPairs chances, IntPredicate open, int count, SplittableRandom random) {
        int batch = Math.max(USUAL_BATCH, Math.min(count, MOST_SPREAD));
        int[] doubted = mostDoubted(chances, open, Math.max(count, CHOICE * batch), random);
        int[] pool = IntStream.concat(
                        Arrays.stream(doubted).limit((long) CHOICE * batch),
                        new Strata(chances, batch / 2, random).all().filter(open))
                .distinct()
                .toArray();
        int[] spread = spread(table, chances, pool, Math.min(pool.length, Math.min(count, MOST_SPREAD)));
        return IntStream.concat(Arrays.stream(spread), Arrays.stream(doubted))
                .distinct()
                .toArray();
    }

    private static int[] mostDoubted(ScoredPairs chances, IntPredicate open, int size, SplittableRandom random) {
        Comparator<Doubted> order = Comparator.comparingDouble(Doubted::doubt);
        PriorityQueue<Doubted> best = new PriorityQueue<>(order);
        for (int pair = 0; pair < chances.pairs().size(); pair++) {
            // Luck breaks ties, so that the first records do not get all the questions.
            double doubt = (Strata.doubt(chances.score(pair)) + Float.MIN_NORMAL) * random.nextDouble(0.99, 1);
            if ((best.size() < size || doubt > best.element().doubt()) && open.test(pair)) {
                best.add(new Doubted(pair, doubt));
                if (best.size() > size) {
                    best.remove();
                }
            }
        }
        return best.stream().sorted(order.reversed()).mapToInt(Doubted::pair).toArray();
    }

    private static int[] spread(FeatureTable table, ScoredPairs chances, int[] pool, int count) {
        int[][] codes = Arrays.stream(pool).mapToObj(table::codes).toArray(int[][]::new);
        int[] apart = new int[pool.length];
        Arrays.fill(apart, Integer.MAX_VALUE);
        int[] chosen = new int[count];
        for (int question = 0; question < count; question++) {
            int best = 0;
            double most = -1;
            for (int at = 0; at < pool.length; at++) {
                double worth = (Strata.doubt(chances.score(pool[at])) + question / PATIENCE) * apart[at];
                if (apart[at] >= 0 && worth > most) {
                    most = worth;
                    best = at;
                }
            }
            chosen[question] = pool[best];
            for (int at = 0; at < pool.length; at++) {
                apart[at] = at == best ? -1 : Math.min(apart[at], distance(codes[at], codes[best]));
            }
        }
        return chosen;
    }

    private static int distance(int[] one, int[] other) {
        int distance = 0;
        for (int feature = 0; feature < one.length; feature++) {
            boolean oneMissing = (one[feature] == FeatureTable.MISSING) != (other[feature] == FeatureTable.MISSING);
            distance += oneMissing ? MISSING_APART : Math.abs(one[feature] - other[feature]);
        }
        return distance;
    }
}
