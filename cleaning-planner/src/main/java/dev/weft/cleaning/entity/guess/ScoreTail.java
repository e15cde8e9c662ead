package dev.weft.cleaning.entity.guess;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Finds where scores stop thinning out. Pairs that are alike by accident grow rarer as the score rises, so their density
 * at one score bounds how many lie above it. Matches show as a heap that this bound cannot explain.
 */
final class ScoreTail {
    /** The cut of scores among which no heap shows. */
    static final double NONE = Double.POSITIVE_INFINITY;

    /** Accidents fall off by a factor of e within this much of a score, even among the products of one maker. */
    private static final double DECAY = 0.2;

    /** By how many pairs a heap must beat the bound, so that a handful of look-alikes makes none. */
    private static final double LEAST_GAIN = 3;

    private static final double NEARLY = 0.9;
    private static final double STEP = 0.01;
    private static final double[] WINDOWS = {0.05, 0.1, 0.2};

    private final double[] scores;
    private final double floor;

    /**
     * Takes scores of at most 1.
     *
     * @param floor the score below which they are incomplete
     */
    ScoreTail(DoubleStream scores, double floor) {
        this.scores = scores.filter(score -> score >= floor).sorted().toArray();
        this.floor = floor;
    }

    /**
     * The emptiest of the scores above which matches outnumber accidents by about the most, or {@link #NONE}.
     *
     * @param least the lowest score to consider
     * @param excess how many times the possible accidents a heap must hold
     */
    double cut(double least, double excess) {
        double[] cuts = DoubleStream.iterate(Math.max(least, floor), cut -> cut < 1, cut -> cut + STEP)
                .toArray();
        DoubleUnaryOperator gain = cut -> above(cut) - excess * accidents(cut);
        double best = Arrays.stream(cuts).map(gain).max().orElse(0);
        return best < LEAST_GAIN
                ? NONE
                : Arrays.stream(cuts)
                        .filter(cut -> gain.applyAsDouble(cut) >= NEARLY * best)
                        .boxed()
                        .min(Comparator.comparingDouble(this::density))
                        .orElseThrow();
    }

    private double accidents(double cut) {
        return density(cut) * DECAY * (1 - Math.exp((cut - 1) / DECAY));
    }

    /** A cautious density around a score: the least upper bound that a narrow or a wide window gives. */
    private double density(double score) {
        double least = Double.POSITIVE_INFINITY;
        for (double width : WINDOWS) {
            double from = Math.max(floor, score - width / 2);
            if (from + width < 1) {
                int count = above(from) - above(from + width);
                least = Math.min(least, (count + 2 * Math.sqrt(count) + 2) / width);
            }
        }
        return least;
    }

    private int above(double score) {
        return scores.length - Sorted.below(scores.length, at -> scores[at] < score);
    }
}
