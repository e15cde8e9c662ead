package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.PairList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sets the likeness of a pair against that of its records' other candidates. Copies of a record are not its rivals. */
final class RivalPairs {
    /** Keeps a margin finite where the rival is as alike as can be. */
    private static final double LEAST_ROOM = 0.01;

    /** The share of records whose candidates must reach down to the {@link #floor}. */
    private static final double MOST = 0.9;

    private final CorpusReading reading;
    private final PairList pairs;
    private final float[] likeness;

    /** For each original its nearest other one, the likeness of the two nearest, and that of its farthest candidate. */
    private final int[] nearest;

    private final float[] firsts;
    private final float[] seconds;
    private final float[] lasts;

    RivalPairs(CorpusReading reading, PairList pairs, float[] likeness) {
        this.reading = reading;
        this.pairs = pairs;
        this.likeness = likeness;
        nearest = new int[reading.corpus().size()];
        firsts = new float[nearest.length];
        seconds = new float[nearest.length];
        lasts = new float[nearest.length];
        Arrays.fill(nearest, -1);
        Arrays.fill(lasts, 1);
        counted().forEach(at -> {
            meet(pairs.left(at), pairs.right(at), likeness[at]);
            meet(pairs.right(at), pairs.left(at), likeness[at]);
        });
    }

    private void meet(int record, int other, float score) {
        if (score > firsts[record]) {
            seconds[record] = firsts[record];
            firsts[record] = score;
            nearest[record] = other;
        } else {
            seconds[record] = Math.max(seconds[record], score);
        }
        lasts[record] = Math.min(lasts[record], score);
    }

    /** The places of the pairs of two originals. */
    IntStream counted() {
        return IntStream.range(0, pairs.size())
                .filter(at -> reading.isOriginal(pairs.left(at)) && reading.isOriginal(pairs.right(at)));
    }

    /** The likeness below which many pairs are no candidates. */
    double floor() {
        double[] all = reading.originals()
                .filter(record -> nearest[record] >= 0)
                .mapToDouble(record -> lasts[record])
                .sorted()
                .toArray();
        return all.length == 0 ? 0 : all[(int) (all.length * MOST)];
    }

    /** Whether the right record is the left one's nearest. */
    boolean leftPicks(int at) {
        return picks(pairs.left(at), pairs.right(at));
    }

    boolean rightPicks(int at) {
        return picks(pairs.right(at), pairs.left(at));
    }

    /** The share of the way from the left record's best other candidate to full likeness that the pair covers. */
    double leftMargin(int at) {
        return margin(at, rival(pairs.left(at), pairs.right(at)));
    }

    double rightMargin(int at) {
        return margin(at, rival(pairs.right(at), pairs.left(at)));
    }

    /** The margin over the mean of both records' rivals. */
    double jointMargin(int at) {
        return margin(at, (rival(pairs.left(at), pairs.right(at)) + rival(pairs.right(at), pairs.left(at))) / 2);
    }

    private boolean picks(int record, int other) {
        return nearest[reading.original(record)] == reading.original(other);
    }

    private double rival(int record, int other) {
        return (picks(record, other) ? seconds : firsts)[reading.original(record)];
    }

    private double margin(int at, double rival) {
        return (likeness[at] - rival) / Math.max(1 - rival, LEAST_ROOM);
    }
}
