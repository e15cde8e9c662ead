package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Chooses the candidates whose labels would teach most. Each next one is both in doubt and unlike those before it, so a
 * small batch stays near the boundary, and a large one spreads over all chances.
 */
public final class Questions {
    /** How many candidates are weighed for each question. */
    private static final int CHOICE = 5;

    private static final int SMALLEST_POOL = 100;

    /** Choosing unlike pairs takes quadratic time. Further questions follow in the order of the pool. */
    private static final int MOST_SPREAD = 500;

    /** How far a missing feature is from any value. */
    private static final int MISSING_APART = FeatureTable.FULL / 4;

    private Questions() {}

    /**
     * The places of the next candidates to ask about, the most useful first.
     *
     * @param passed pairs that are not to be asked, such as those with a label
     */
    public static int[] next(FeatureTable table, ScoredPairs chances, PairList passed, int count, long seed) {
        int size = (int) Math.max(
                Knobs.get("sp", SMALLEST_POOL),
                Math.max(count, Knobs.get("pool", CHOICE) * Math.min(count, MOST_SPREAD)));
        int[] pool = Pool.draw(chances, passed, size, new SplittableRandom(seed * 31 + passed.size()));
        int[] spread = spread(new Rows(table, chances), pool, Math.min(pool.length, Math.min(count, MOST_SPREAD)));
        return IntStream.concat(Arrays.stream(spread), Arrays.stream(pool))
                .distinct()
                .limit(count)
                .toArray();
    }

    private static int[] spread(Rows rows, int[] pool, int count) {
        int[][] codes = Arrays.stream(pool).mapToObj(rows::row).toArray(int[][]::new);
        double pow = Knobs.get("pow", 1), floor = Knobs.get("floor", 0.15);
        double[] doubts = Arrays.stream(pool)
                .mapToDouble(pair -> Math.pow(Pool.doubt(rows.guess().score(pair)), pow) + floor)
                .toArray();
        int[] apart = new int[pool.length];
        Arrays.fill(apart, Integer.MAX_VALUE);
        int[] chosen = new int[count];
        for (int question = 0; question < count; question++) {
            int best = 0;
            for (int at = 1; at < pool.length; at++) {
                best = doubts[at] * apart[at] > doubts[best] * apart[best] ? at : best;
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
