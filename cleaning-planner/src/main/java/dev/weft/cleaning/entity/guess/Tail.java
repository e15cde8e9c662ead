package dev.weft.cleaning.entity.guess;

import java.util.stream.DoubleStream;

/**
 * Finds where scores stop thinning out. Pairs that are alike by accident grow rarer as the score rises, so their density
 * at one score bounds how many lie above it. Matches show as a heap that this bound cannot explain.
 */
final class Tail {
    /** The cut of scores among which no heap shows. */
    static final double NONE = Double.POSITIVE_INFINITY;

    /** Accidents fall off by a factor of e within this much of the score, even among variants of one product. */
    private static final double DECAY = 0.2;

    private static final double STEP = 0.01;
    private static final double[] WIDTHS = {0.05, 0.1, 0.2};

    private final double[] scores;
    private final double floor;

    private Tail(double[] scores, double floor) {
        this.scores = scores;
        this.floor = floor;
    }

    /**
     * The score above which matches outnumber accidents by the most, or {@link #NONE}.
     *
     * @param scores of at most 1
     * @param floor the score below which they are incomplete
     */
    static double cut(DoubleStream scores, double floor) {
        Tail tail = new Tail(scores.filter(score -> score >= floor).sorted().toArray(), floor);
        double best = NONE;
        double bestGain = 0;
        for (int step = 0; floor + step * STEP < 1; step++) {
            double cut = floor + step * STEP;
            double gain = tail.above(cut) - 2 * tail.density(cut) * DECAY * (1 - Math.exp((cut - 1) / DECAY));
            if (gain > bestGain) {
                best = cut;
                bestGain = gain;
            }
        }
        return best;
    }

    /** A cautious density around a score: the least upper bound that a narrow or a wide window gives. */
    private double density(double score) {
        double least = Double.POSITIVE_INFINITY;
        for (double width : WIDTHS) {
            double from = Math.max(floor, score - width / 2);
            if (from + width < 1) {
                int count = above(from) - above(from + width);
                least = Math.min(least, (count + 2 * Math.sqrt(count) + 2) / width);
            }
        }
        return least;
    }

    private int above(double score) {
        int low = 0;
        for (int high = scores.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (scores[middle] < score) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return scores.length - low;
    }
}
