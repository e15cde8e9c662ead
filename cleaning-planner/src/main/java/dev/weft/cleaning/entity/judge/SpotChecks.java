package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Questions drawn at random, from the likely pairs and as many of the next best. The learner asks only where it is
 * unsure, so nothing else would show how often it is wrong where it is sure.
 *
 * <p>Each pair has a fixed lot, and the lowest lots are asked first. So a label need not say why it was asked: one with
 * a low lot belongs to the random sample, whoever chose it.
 */
public record SpotChecks(long seed) {
    private static final int ONE_IN = 8;

    /** Whether the question that follows so many answers is a spot check. */
    public static boolean isDue(int answers) {
        return answers % ONE_IN == ONE_IN - 1;
    }

    /** A pair's lot, from 0 to 1. */
    public double lot(int left, int right) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() ^ PairList.pack(left, right)).nextDouble();
    }

    /** The places of up to {@code count} candidates to check next. */
    public int[] next(ScoredPairs chances, PairList passed, int count) {
        PairList pairs = chances.pairs();
        long[] ranked = IntStream.range(0, pairs.size())
                .mapToLong(at -> (long) Float.floatToIntBits(1 - chances.score(at)) << Integer.SIZE | at)
                .sorted()
                .toArray();
        return Arrays.stream(ranked)
                .limit(2 * likely(chances))
                .mapToObj(key -> (int) key)
                .filter(at -> !passed.has(pairs, at))
                .sorted(Comparator.comparingDouble(at -> lot(pairs.left(at), pairs.right(at))))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The lot below which the spot checks among so many answers have reached every pair that they are drawn from. */
    static double reach(ScoredPairs chances, int answers) {
        return (double) answers / ONE_IN / Math.max(1, 2 * likely(chances));
    }

    private static long likely(ScoredPairs chances) {
        return IntStream.range(0, chances.pairs().size())
                .filter(at -> chances.score(at) > Decider.EVEN)
                .count();
    }
}
