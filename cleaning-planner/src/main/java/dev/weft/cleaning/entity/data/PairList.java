package dev.weft.cleaning.entity.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Distinct pairs of records in ascending order, in eight bytes each. The left record has the lesser number. */
public final class PairList {
    public static final PairList EMPTY = new PairList(new long[0]);

    private final long[] pairs;

    private PairList(long[] pairs) {
        this.pairs = pairs;
    }

    /** Two different records, in either order, as one number. */
    public static long pack(int one, int other) {
        return (long) Math.min(one, other) << Integer.SIZE | Math.max(one, other);
    }

    /** The list of these {@linkplain #pack packed} pairs. */
    public static PairList of(LongStream packed) {
        long[] pairs = packed.toArray();
        Arrays.parallelSort(pairs);
        int size = 0;
        for (long pair : pairs) {
            if (size == 0 || pairs[size - 1] != pair) {
                pairs[size++] = pair;
            }
        }
        return new PairList(Arrays.copyOf(pairs, size));
    }

    public int size() {
        return pairs.length;
    }

    public int left(int at) {
        return (int) (pairs[at] >>> Integer.SIZE);
    }

    public int right(int at) {
        return (int) pairs[at];
    }

    /** The place of a pair, or a negative number. */
    public int indexOf(int one, int other) {
        return Arrays.binarySearch(pairs, pack(one, other));
    }

    /** The place of a label's pair, or a negative number. */
    public int indexOf(Label label) {
        return indexOf(label.left(), label.right());
    }

    /** Whether it has the pair that stands at a place in another list. */
    public boolean has(PairList other, int at) {
        return Arrays.binarySearch(pairs, other.pairs[at]) >= 0;
    }

    /** The pairs at these places. */
    public PairList at(IntStream places) {
        return of(places.mapToLong(this::packed));
    }

    public long packed(int at) {
        return pairs[at];
    }

    public LongStream packed() {
        return Arrays.stream(pairs);
    }

    public PairList union(PairList other) {
        return of(LongStream.concat(packed(), other.packed()));
    }
}
