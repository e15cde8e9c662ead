package dev.weft.cleaning.entity.compare;

import java.util.Arrays;

/** The ways to cut {@link Plain} text into terms. */
public enum Cut {
    WORDS,
    TRIGRAMS,
    /** Runs of digits, also within words. */
    NUMBERS;

    /** Terms are hashes of this many bits. */
    public static final int BITS = 24;

    /** The terms in ascending order, with their repeats. */
    public int[] terms(String plain) {
        int[] terms = new int[plain.length()];
        int count = this == TRIGRAMS ? trigrams(plain, terms) : runs(plain, terms);
        Arrays.sort(terms, 0, count);
        return Arrays.copyOf(terms, count);
    }

    /** The share of their terms that two texts have in common. */
    static double dice(int[] one, int[] other) {
        int shared = 0;
        for (int a = 0, b = 0; a < one.length && b < other.length; ) {
            int order = Integer.compare(one[a], other[b]);
            shared += order == 0 ? 1 : 0;
            a += order <= 0 ? 1 : 0;
            b += order >= 0 ? 1 : 0;
        }
        return 2.0 * shared / Math.max(1, one.length + other.length);
    }

    private static int trigrams(String plain, int[] terms) {
        int count = 0;
        long window = ' ';
        for (int at = 0; at <= plain.length(); at++) {
            char letter = at < plain.length() ? plain.charAt(at) : ' ';
            if (letter != Plain.JOINT) {
                window = (window << Character.SIZE | letter) & 0xFFFF_FFFF_FFFFL;
                if (at > 0) {
                    terms[count++] = hash(window);
                }
            }
        }
        return count;
    }

    private int runs(String plain, int[] terms) {
        int count = 0;
        long run = 0;
        for (int at = 0; at <= plain.length(); at++) {
            char letter = at < plain.length() ? plain.charAt(at) : ' ';
            if (this == NUMBERS ? Plain.isDigit(letter) : !Plain.isGap(letter)) {
                run = run * 65_599 + letter;
            } else if (run != 0) {
                terms[count++] = hash(run);
                run = 0;
            }
        }
        return count;
    }

    private static int hash(long letters) {
        long mixed = letters * 0x9E37_79B9_7F4A_7C15L;
        return (int) (((mixed ^ mixed >>> Integer.SIZE) * 0xBF58_476D_1CE4_E5B9L) >>> (Long.SIZE - BITS));
    }
}
