package dev.weft.cleaning.entity.compare;

/** The edit distance of short texts, in which swapping two neighbours is one edit. */
public final class EditDistance {
    /** As many characters as there are bits in the word that holds a column of the table of distances. */
    static final int LONGEST = Long.SIZE;

    private static final ThreadLocal<long[]> PLACES = ThreadLocal.withInitial(() -> new long[Character.MAX_VALUE + 1]);

    private EditDistance() {}

    /** One less the share of characters to be edited, among the first 64 of texts that are not empty. */
    public static float likeness(String one, String other) {
        int rows = Math.min(one.length(), LONGEST);
        int columns = Math.min(other.length(), LONGEST);
        long[] places = PLACES.get();
        for (int at = 0; at < rows; at++) {
            places[one.charAt(at)] |= 1L << at;
        }
        // Myers's bit vectors, with Hyyrö's term for swaps.
        long rises = -1;
        long falls = 0;
        long level = 0;
        long before = 0;
        int distance = rows;
        for (int at = 0; at < columns; at++) {
            long equal = places[other.charAt(at)];
            level = ((~level & equal) << 1 & before) | (((equal & rises) + rises) ^ rises) | equal | falls;
            long up = falls | ~(level | rises);
            long down = level & rises;
            distance += (int) (up >>> (rows - 1) & 1) - (int) (down >>> (rows - 1) & 1);
            up = up << 1 | 1;
            rises = down << 1 | ~(level | up);
            falls = up & level;
            before = equal;
        }
        for (int at = 0; at < rows; at++) {
            places[one.charAt(at)] = 0;
        }
        return 1 - (float) distance / Math.max(rows, columns);
    }
}
