package dev.weft.linkage.profile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeMap;

/**
 * A sample of a column's distinct values: those with the {@value #CAPACITY} least hashes, each with its number of rows.
 * All columns sample by the same hash, so up to the lower of two {@linkplain #limit limits} they compare exactly. The
 * hash is of the {@linkplain Folding folded} value, so {@code 7} meets {@code "007"}, and {@code NEW YORK} meets
 * {@code New York}. {@link #isExactAgainst} tells when that makes no difference.
 */
public final class SetSketch {
    static final int CAPACITY = 512;

    private static final int COMPLETE = 1;
    private static final int RESPELT = 2;
    /** Two spellings share a hash. */
    private static final int MERGED = 4;

    private final int flags;
    private final long[] hashes;
    /** Empty if every value has one row. */
    private final long[] rows;
    /** A second hash of each value, as it is spelt, or 0 where folding leaves it. Empty unless that can be of use. */
    private final int[] spellings;

    private SetSketch(int flags, long[] hashes, long[] rows, int[] spellings) {
        this.flags = flags;
        this.hashes = hashes;
        this.rows = rows;
        this.spellings = spellings;
    }

    /** The hash of a value in its text form. It is stored, so a change needs a new format of the index. */
    public static long hash(String value) {
        return Folding.hash(Folding.fold(value));
    }

    /** The sketch of values that occur once each. */
    public static SetSketch of(Set<String> values) {
        Builder sketch = new Builder();
        values.forEach(value -> sketch.add(value, 1));
        return sketch.build();
    }

    /** The {@linkplain Folding#rank rank} below which so many values should fill a sketch, though folding merges some. */
    static double reach(long distinct) {
        return Math.min(1, 4.0 * CAPACITY / (double) Math.max(1, distinct));
    }

    public int size() {
        return hashes.length;
    }

    /** The sampled hashes ascend with the index. */
    public long hashAt(int index) {
        return hashes[index];
    }

    public long rowsAt(int index) {
        return rows.length == 0 ? 1 : rows[index];
    }

    /** The rows that hold a value, for a hash up to the {@link #limit}. */
    public long rowsOf(long hash) {
        int index = Arrays.binarySearch(hashes, hash);
        return index < 0 ? 0 : rowsAt(index);
    }

    /** Every value whose hash is at most this is in the sample. */
    public long limit() {
        return isComplete() ? Long.MAX_VALUE : hashes[hashes.length - 1];
    }

    /** Whether the sample holds every value. */
    public boolean isComplete() {
        return (flags & COMPLETE) != 0;
    }

    /** Whether folding changed a value of the sample. */
    boolean isRespelt() {
        return (flags & RESPELT) != 0;
    }

    /**
     * Whether comparing the two sketches gives what comparing the columns' texts would: both hold every value, each
     * hash stands for one text, and a hash that they share stands for the same text in both.
     */
    public boolean isExactAgainst(SetSketch other) {
        if (!isComplete() || !other.isComplete() || ((flags | other.flags) & MERGED) != 0) {
            return false;
        }
        for (int at = 0; at < hashes.length && (isRespelt() || other.isRespelt()); at++) {
            int there = Arrays.binarySearch(other.hashes, hashes[at]);
            if (there >= 0 && spellingAt(at) != other.spellingAt(there)) {
                return false;
            }
        }
        return true;
    }

    private int spellingAt(int index) {
        return spellings.length == 0 ? 0 : spellings[index];
    }

    /** The flags and the three lengths in two bytes each, then the hashes, the row counts and the spellings. */
    public byte[] toBytes() {
        ByteBuffer bytes =
                ByteBuffer.allocate(Long.BYTES * (1 + hashes.length + rows.length) + Integer.BYTES * spellings.length);
        bytes.putShort((short) flags).putShort((short) hashes.length);
        bytes.putShort((short) rows.length).putShort((short) spellings.length);
        bytes.asLongBuffer().put(hashes).put(rows);
        bytes.position(Long.BYTES * (1 + hashes.length + rows.length))
                .asIntBuffer()
                .put(spellings);
        return bytes.array();
    }

    public static SetSketch fromBytes(byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        int flags = bytes.getShort();
        long[] hashes = new long[bytes.getShort()];
        long[] rows = new long[bytes.getShort()];
        int[] spellings = new int[bytes.getShort()];
        bytes.asLongBuffer().get(hashes).get(rows);
        bytes.position(Long.BYTES * (1 + hashes.length + rows.length))
                .asIntBuffer()
                .get(spellings);
        return new SetSketch(flags, hashes, rows, spellings);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SetSketch sketch
                && flags == sketch.flags
                && Arrays.equals(hashes, sketch.hashes)
                && Arrays.equals(rows, sketch.rows)
                && Arrays.equals(spellings, sketch.spellings);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(hashes);
    }

    /** Takes a column's distinct values, in any order. */
    public static final class Builder {
        private record Entry(long rows, int spelling, int flags) {
            Entry plus(Entry other) {
                return new Entry(rows + other.rows, 0, RESPELT | MERGED);
            }
        }

        private final TreeMap<Long, Entry> least = new TreeMap<>();
        private boolean complete = true;
        private long limit = Long.MAX_VALUE;

        /** Returns the value's hash. */
        public long add(String value, long rows) {
            String folded = Folding.fold(value);
            long hash = Folding.hash(folded);
            if (hash <= limit) {
                put(
                        hash,
                        folded.equals(value)
                                ? new Entry(rows, 0, 0)
                                : new Entry(rows, (int) Folding.hash(value) | 1, RESPELT));
            }
            return hash;
        }

        /** Adds a value that is to meet only its exact spelling. */
        void addVerbatim(String value, long rows) {
            put(Folding.hash(value), new Entry(rows, 0, 0));
        }

        private void put(long hash, Entry entry) {
            least.merge(hash, entry, Entry::plus);
            if (least.size() > CAPACITY) {
                least.pollLastEntry();
                limit = least.lastKey();
                complete = false;
            }
        }

        public SetSketch build() {
            long[] hashes = new long[least.size()];
            long[] rows = new long[hashes.length];
            int[] spellings = new int[hashes.length];
            int flags = complete ? COMPLETE : 0;
            boolean repeats = false;
            int at = 0;
            for (var entry : least.entrySet()) {
                hashes[at] = entry.getKey();
                rows[at] = entry.getValue().rows;
                spellings[at] = entry.getValue().spelling;
                flags |= entry.getValue().flags;
                repeats |= rows[at++] != 1;
            }
            return new SetSketch(
                    flags,
                    hashes,
                    repeats ? rows : new long[0],
                    flags == (COMPLETE | RESPELT) ? spellings : new int[0]);
        }
    }
}
