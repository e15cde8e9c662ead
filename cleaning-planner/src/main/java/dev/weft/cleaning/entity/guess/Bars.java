package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.PairList;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The bars of which a match clears at least one. Those on likeness, on the margin over both records' rivals, and on the
 * margin of one record alone are read off the {@link ScoreTail} of these scores. Matches that are too few to show there must
 * be plain: very alike, with no {@link Contradiction}.
 */
final class Bars {
    /** The more records there are, the more alike two of them can be by accident. */
    private static final double PLAIN_LEAST = 0.1;

    private static final double PLAIN_RISE = 0.115;
    private static final double PLAIN_MOST = 0.95;

    /** A heap must hold twice the possible accidents, so that most of it is matches. */
    private static final double EXCESS = 2;

    /** Less will do once the margins have shown that there are matches. Large clusters make a flat heap. */
    private static final double EXCESS_ONCE_KNOWN = 1.5;

    /** Records that are less alike than this can match only by their margin. */
    private static final double LEAST_LIKENESS = 0.35;

    /** Among so few records a margin comes easily. */
    private static final int FEW_RECORDS = 100;

    /** A contradiction leaves a pair in doubt, so that it is still worth a question. */
    private static final double DOUBTED_LEAD = -0.1;

    private static final int SAMPLE = 300;

    private final CorpusReading reading;
    private final PairList pairs;
    private final float[] likeness;
    private final RivalPairs rivals;

    private final double plain;
    private final double alike;
    private final double joint;
    private final double left;
    private final double right;

    /** Whether a contradiction counts against every bar, and not only the plain one. */
    private final boolean doubtful;

    Bars(CorpusReading reading, PairList pairs, float[] likeness) {
        this.reading = reading;
        this.pairs = pairs;
        this.likeness = likeness;
        rivals = new RivalPairs(reading, pairs, likeness);
        long records = reading.originals().count();
        plain = Math.min(PLAIN_MOST, PLAIN_LEAST + PLAIN_RISE * Math.log((double) records));
        joint = margins(at -> rivals.leftPicks(at) && rivals.rightPicks(at), rivals::jointMargin)
                .cut(0, EXCESS);
        double excess = joint == ScoreTail.NONE ? EXCESS : EXCESS_ONCE_KNOWN;
        ScoreTail all = new ScoreTail(rivals.counted().mapToDouble(at -> likeness[at]), rivals.floor());
        if (reading.corpus().links()) {
            alike = all.cut(LEAST_LIKENESS, EXCESS);
            // A record that is only a second partner has a rival on one side, but may stand out from its own.
            left = margins(at -> rivals.leftPicks(at) && !rivals.rightPicks(at), rivals::leftMargin)
                    .cut(0, excess);
            right = margins(at -> rivals.rightPicks(at) && !rivals.leftPicks(at), rivals::rightMargin)
                    .cut(0, excess);
        } else {
            alike = all.cut(LEAST_LIKENESS, excess);
            left = ScoreTail.NONE;
            right = ScoreTail.NONE;
        }
        doubtful = records <= FEW_RECORDS || areRelatives();
    }

    private ScoreTail margins(IntPredicate among, IntToDoubleFunction margin) {
        return new ScoreTail(rivals.counted().filter(among).mapToDouble(margin), 0);
    }

    /** Whether most of the pairs in the heaps have different names, and so only share something such as a home. */
    private boolean areRelatives() {
        int[] heap = rivals.counted().filter(at -> heapLead(at) > 0).toArray();
        int size = Math.min(SAMPLE, heap.length);
        long differing = IntStream.range(0, size)
                .filter(nth -> contradiction(heap[(int) ((long) nth * heap.length / size)])
                        .namesDiffer())
                .count();
        return 2 * differing > size;
    }

    /** By how much a pair clears the bar that it does best at. Negative if it clears none. */
    double lead(int at) {
        double lead = heapLead(at);
        double plainLead = likeness[at] - plain;
        if (doubtful) {
            return doubted(Math.max(lead, plainLead), at);
        }
        return plainLead > lead ? Math.max(lead, doubted(plainLead, at)) : lead;
    }

    private double heapLead(int at) {
        return Math.max(
                Math.max(likeness[at] - alike, rivals.jointMargin(at) - joint),
                Math.max(rivals.leftMargin(at) - left, rivals.rightMargin(at) - right));
    }

    private double doubted(double lead, int at) {
        return lead > 0 && likeness[at] < 1
                ? Math.max(DOUBTED_LEAD, lead - contradiction(at).degree())
                : lead;
    }

    private Contradiction contradiction(int at) {
        return new Contradiction(reading, pairs.left(at), pairs.right(at));
    }
}
