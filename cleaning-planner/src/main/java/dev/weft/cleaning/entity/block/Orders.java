package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.compare.Entries;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The records sorted as in a dictionary, several times over, each time with the tokens in another random order. Records
 * that share most of their tokens soon come to stand side by side, even if each token is too common for an inverted index.
 */
final class Orders {
    private static final int COUNT = 10;

    /** How far from a record one of the other input is looked for. */
    private static final int REACH = 8;

    /** How many of a record's tokens decide on its place. */
    private static final int DEPTH = 8;

    private final int[][] records = new int[COUNT][];
    private final int[][] places = new int[COUNT][];

    Orders(Vectors vectors, Work work) {
        int recordBits = Integer.SIZE - Integer.numberOfLeadingZeros(vectors.size());
        long[][] keys = new long[COUNT][vectors.size()];
        work.inParallel("Sorting records", vectors.size(), () -> {
            long[] first = new long[DEPTH];
            return record -> {
                for (int order = 0; order < COUNT; order++) {
                    keys[order][record] = key(vectors, record, order, first) >>> recordBits << recordBits | record;
                }
            };
        });
        for (int order = 0; order < COUNT; order++) {
            Arrays.parallelSort(keys[order]);
            records[order] = Arrays.stream(keys[order])
                    .mapToInt(key -> (int) (key & (1L << recordBits) - 1))
                    .toArray();
            places[order] = new int[vectors.size()];
            for (int place = 0; place < vectors.size(); place++) {
                places[order][records[order][place]] = place;
            }
        }
    }

    /** Gives the records of a span that stand next to one, some of them more than once. */
    void beside(int record, Span among, IntConsumer found) {
        for (int order = 0; order < COUNT; order++) {
            walk(records[order], places[order][record], -1, among, found);
            walk(records[order], places[order][record], 1, among, found);
        }
    }

    private static void walk(int[] sorted, int start, int direction, Span among, IntConsumer found) {
        for (int step = 1; step <= REACH; step++) {
            int place = start + step * direction;
            if (place >= 0 && place < sorted.length && among.has(sorted[place])) {
                found.accept(sorted[place]);
                return;
            }
        }
    }

    /** The record's first tokens, each in as many bits of a hash as it tells of a record. Heavy ones tend to be first. */
    private static long key(Vectors vectors, int record, int order, long[] first) {
        Arrays.fill(first, Long.MAX_VALUE);
        for (int entry : vectors.of(record)) {
            int token = Entries.term(entry);
            float turn = (float) (int) (hash(token, order) >>> 40) / Entries.weight(entry);
            insert((long) Float.floatToRawIntBits(turn) << Integer.SIZE | token, first);
        }
        long key = 0;
        int used = 0;
        for (int at = 0; at < DEPTH && first[at] != Long.MAX_VALUE && used < Long.SIZE; at++) {
            int token = (int) first[at];
            int bits = 1 + (int) vectors.rarity(token);
            key |= hash(token, order + COUNT) >>> (Long.SIZE - bits) << (Long.SIZE - bits) >>> used;
            used += bits;
        }
        return key;
    }

    private static void insert(long value, long[] least) {
        int at = least.length - 1;
        if (value < least[at]) {
            for (; at > 0 && least[at - 1] > value; at--) {
                least[at] = least[at - 1];
            }
            least[at] = value;
        }
    }

    private static long hash(int token, int order) {
        long mixed = ((long) token << Byte.SIZE | order + 1) * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ mixed >>> Integer.SIZE) * 0xBF58_476D_1CE4_E5B9L;
    }
}
