package dev.weft.cleaning.entity.compare;

import java.util.Arrays;

/**
 * How weighted terms are packed. An entry is one int: a term, and below it a byte of weight. A vector is its entries in
 * ascending order, with each term once. What a term is and what it weighs is up to whoever makes the vector.
 */
public final class Entries {
    public static final int FULL_WEIGHT = 0xFF;

    private Entries() {}

    public static int of(int term, int weight) {
        return term << Byte.SIZE | weight;
    }

    public static int term(int entry) {
        return entry >>> Byte.SIZE;
    }

    public static int weight(int entry) {
        return entry & FULL_WEIGHT;
    }

    /** The vector of the first so many entries, each term with its greatest weight. It overwrites them. */
    public static int[] vector(int[] entries, int size) {
        Arrays.sort(entries, 0, size);
        int kept = 0;
        for (int at = 0; at < size; at++) {
            if (at + 1 == size || term(entries[at + 1]) != term(entries[at])) {
                entries[kept++] = entries[at];
            }
        }
        return Arrays.copyOf(entries, kept);
    }

    /** The dot product of two vectors. */
    public static long product(int[] one, int[] other) {
        long product = 0;
        for (int i = 0, j = 0; i < one.length && j < other.length; ) {
            int order = term(one[i]) - term(other[j]);
            product += order == 0 ? weight(one[i]) * weight(other[j]) : 0;
            // Without a branch, since the order of hashes cannot be predicted.
            i += (order - 1) >>> 31;
            j += ~order >>> 31;
        }
        return product;
    }
}
