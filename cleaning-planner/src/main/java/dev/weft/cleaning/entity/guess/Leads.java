package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * By how much each candidate clears the bar for a match. A pair can do so in several ways, each with a bar that is read
 * off the {@link Tail} of its own scores: by its cosine, by its margin over both records' rivals, and, since a record
 * with several partners has no margin, by the margin of one record alone.
 */
final class Leads {
    /** The cosine that is plainly a match rises from this with the logarithm of the number of records. */
    private static final double PLAIN_LEAST = 0.3;

    private static final double PLAIN_RISE = 0.09;
    private static final double PLAIN_MOST = 0.95;

    private final PairList pairs;
    private final float[] cosines;
    private final Originals originals;

    /** For each original its nearest other one, the cosines of the two nearest, and that of its farthest candidate. */
    private final int[] nearest;

    private final float[] firsts;
    private final float[] seconds;
    private final float[] lasts;

    private final double cosineBar;
    private final double mutualBar;
    private final double leftBar;
    private final double rightBar;

    Leads(Corpus corpus, Originals originals, PairList pairs, float[] cosines) {
        this.pairs = pairs;
        this.cosines = cosines;
        this.originals = originals;
        nearest = new int[corpus.size()];
        firsts = new float[corpus.size()];
        seconds = new float[corpus.size()];
        lasts = new float[corpus.size()];
        Arrays.fill(nearest, -1);
        Arrays.fill(lasts, 1);
        counted(at -> true).forEach(at -> {
            meet(pairs.left(at), pairs.right(at), cosines[at]);
            meet(pairs.right(at), pairs.left(at), cosines[at]);
        });
        double plain = Math.min(
                PLAIN_MOST,
                PLAIN_LEAST + PLAIN_RISE * Math.log((double) originals.all().count()));
        cosineBar = Math.min(plain, Tail.cut(counted(at -> true).mapToDouble(at -> cosines[at]), floor()));
        mutualBar = Tail.cut(counted(at -> leftPicks(at) && rightPicks(at)).mapToDouble(this::mutualMargin), 0);
        leftBar = corpus.links()
                ? Tail.cut(
                        counted(at -> leftPicks(at) && !rightPicks(at)).mapToDouble(at -> margin(at, leftRival(at))), 0)
                : Tail.NONE;
        rightBar = corpus.links()
                ? Tail.cut(
                        counted(at -> rightPicks(at) && !leftPicks(at)).mapToDouble(at -> margin(at, rightRival(at))),
                        0)
                : Tail.NONE;
    }

    /** Positive for a likely match. */
    double of(int at) {
        return Math.max(
                Math.max(cosines[at] - cosineBar, mutualMargin(at) - mutualBar),
                Math.max(margin(at, leftRival(at)) - leftBar, margin(at, rightRival(at)) - rightBar));
    }

    private IntStream counted(IntPredicate wanted) {
        return IntStream.range(0, pairs.size())
                .filter(at -> originals.has(pairs.left(at)) && originals.has(pairs.right(at)) && wanted.test(at));
    }

    private void meet(int record, int other, float cosine) {
        if (cosine > firsts[record]) {
            seconds[record] = firsts[record];
            firsts[record] = cosine;
            nearest[record] = other;
        } else {
            seconds[record] = Math.max(seconds[record], cosine);
        }
        lasts[record] = Math.min(lasts[record], cosine);
    }

    /** The cosine above which most candidates come from records whose candidates reach lower. */
    private double floor() {
        double q = 0.9;
        double[] all = originals
                .all()
                .filter(record -> nearest[record] >= 0)
                .mapToDouble(record -> lasts[record])
                .sorted()
                .toArray();
        return all.length == 0 ? 0 : all[(int) (all.length * q)];
    }

    private boolean leftPicks(int at) {
        return nearest[originals.of(pairs.left(at))] == originals.of(pairs.right(at));
    }

    private boolean rightPicks(int at) {
        return nearest[originals.of(pairs.right(at))] == originals.of(pairs.left(at));
    }

    private double leftRival(int at) {
        return (leftPicks(at) ? seconds : firsts)[originals.of(pairs.left(at))];
    }

    private double rightRival(int at) {
        return (rightPicks(at) ? seconds : firsts)[originals.of(pairs.right(at))];
    }

    private double mutualMargin(int at) {
        return margin(at, (leftRival(at) + rightRival(at)) / 2);
    }

    /** The share of the way from the rival's cosine to 1 that the pair covers. */
    private double margin(int at, double rival) {
        return (cosines[at] - rival) / Math.max(1 - rival, 0.01);
    }
}
