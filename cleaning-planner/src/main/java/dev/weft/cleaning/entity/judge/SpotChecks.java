package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Questions drawn at random. The learner asks only where it is unsure, so without them nothing would show how often it
 * is wrong where it is sure.
 */
public final class SpotChecks {
    private static final int ONE_IN = 10;

    private SpotChecks() {}

    /** Whether the question that follows so many answers is a spot check. */
    public static boolean isDue(int answers) {
        return answers % ONE_IN == ONE_IN - 1;
    }

    /** The places of up to {@code count} candidates, drawn evenly from the likely ones and as many of the next best. */
    public static int[] draw(ScoredPairs chances, PairList passed, int count, SplittableRandom random) {
        PairList pairs = chances.pairs();
        long[] ranked = IntStream.range(0, pairs.size())
                .filter(at -> passed.indexOf(pairs.left(at), pairs.right(at)) < 0)
                .mapToLong(at -> (long) Float.floatToIntBits(1 - chances.score(at)) << Integer.SIZE | at)
                .sorted()
                .toArray();
        long likely = Arrays.stream(ranked).filter(key -> chances.score((int) key) > Decider.EVEN).count();
        int among = (int) Math.min(ranked.length, Math.max(2 * likely, count));
        return among == 0
                ? new int[0]
                : random.ints(0, among).distinct().limit(Math.min(count, among)).map(rank -> (int) ranked[rank]).toArray();
    }
}
