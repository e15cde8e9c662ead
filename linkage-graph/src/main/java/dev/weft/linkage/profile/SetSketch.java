package dev.weft.linkage.profile;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A sample of a column's distinct values: those with the {@value #CAPACITY} least hashes, each with its number of rows.
 * All columns sample by the same hash, so up to the lower of two {@linkplain #limit limits} they compare exactly.
 * Numbers hash by value, so {@code 7}, {@code 7.0} and {@code "007"} meet.
 */
public final class SetSketch {
    static final int CAPACITY = 512;
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,38}(\\.\\d{1,38})?");

    private final long[] hashes;
    private final long[] rows;
    private final boolean complete;
    private final boolean respelt;

    private SetSketch(long[] hashes, long[] rows, boolean complete, boolean respelt) {
        this.hashes = hashes;
        this.rows = rows;
        this.complete = complete;
        this.respelt = respelt;
    }

    /** The hash of a value in its text form. It is stored, so it must never change. */
    public static long hash(String value) {
        return Hashing.farmHashFingerprint64()
                .hashString(plain(value), StandardCharsets.UTF_8)
                .asLong();
    }

    private static String plain(String value) {
        return NUMBER.matcher(value).matches()
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }

    public int size() {
        return hashes.length;
    }

    /** The sampled hashes ascend with the index. */
    public long hashAt(int index) {
        return hashes[index];
    }

    public long rowsAt(int index) {
        return rows[index];
    }

    /** The rows that hold a value, for a hash up to the {@link #limit}. */
    public long rowsOf(long hash) {
        int index = Arrays.binarySearch(hashes, hash);
        return index < 0 ? 0 : rows[index];
    }

    /** Every value whose hash is at most this is in the sample. */
    public long limit() {
        return complete ? Long.MAX_VALUE : hashes[hashes.length - 1];
    }

    /** Whether the sample holds every value. */
    public boolean isComplete() {
        return complete;
    }

    /** Whether some number was not in its plainest spelling, so that equal hashes need not mean equal text. */
    public boolean isRespelt() {
        return respelt;
    }

    /** Two flag bytes, then a hash and a row count of eight bytes each per value. */
    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(2 + 2 * Long.BYTES * hashes.length);
        bytes.put((byte) (complete ? 1 : 0)).put((byte) (respelt ? 1 : 0));
        bytes.asLongBuffer().put(hashes).put(rows);
        return bytes.array();
    }

    public static SetSketch fromBytes(byte[] stored) {
        long[] hashes = new long[stored.length / (2 * Long.BYTES)];
        long[] rows = new long[hashes.length];
        ByteBuffer.wrap(stored).position(2).asLongBuffer().get(hashes).get(rows);
        return new SetSketch(hashes, rows, stored[0] == 1, stored[1] == 1);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SetSketch sketch && Arrays.equals(toBytes(), sketch.toBytes());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(hashes);
    }

    /** Takes a column's distinct values, in any order. */
    public static final class Builder {
        private final TreeMap<Long, Long> least = new TreeMap<>();
        private boolean complete = true;
        private boolean respelt;

        public void add(String value, long rows) {
            respelt = respelt || !plain(value).equals(value);
            long hash = hash(value);
            if (complete || hash <= least.lastKey()) {
                least.merge(hash, rows, Long::sum);
            }
            if (least.size() > CAPACITY) {
                least.pollLastEntry();
                complete = false;
            }
        }

        public SetSketch build() {
            return new SetSketch(
                    least.keySet().stream().mapToLong(Long::longValue).toArray(),
                    least.values().stream().mapToLong(Long::longValue).toArray(),
                    complete,
                    respelt);
        }
    }
}
