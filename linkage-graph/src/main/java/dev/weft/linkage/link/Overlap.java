package dev.weft.linkage.link;

/**
 * How far referring columns lie in a key, counted exactly.
 *
 * @param rows the referring rows that have no NULL in these columns
 * @param matchedRows those of them that find a row of the key
 * @param values the distinct referring values
 * @param matchedValues those of them that occur in the key
 * @param joinedRows the size of the join, which passes {@code matchedRows} where the key has duplicates
 * @param nearRows the rows that find no key as they are spelt, but have one clearly nearest key
 * @param nearValues the distinct values of those rows
 */
public record Overlap(
        long rows, long matchedRows, long values, long matchedValues, long joinedRows, long nearRows, long nearValues) {
    /** What a link has that was never counted. */
    public static final Overlap NONE = new Overlap(0, 0, 0, 0, 0);

    /** An overlap with no near matches. */
    public Overlap(long rows, long matchedRows, long values, long matchedValues, long joinedRows) {
        this(rows, matchedRows, values, matchedValues, joinedRows, 0, 0);
    }

    /** The share of referring rows that find their key, exactly or nearly. */
    public double inclusion() {
        return rows == 0 ? 0 : (double) (matchedRows + nearRows) / rows;
    }

    /** The share of referring rows that a plain join keeps. */
    public double exactInclusion() {
        return rows == 0 ? 0 : (double) matchedRows / rows;
    }

    /** The rows that a plain join loses, NULLs aside. */
    public long danglingRows() {
        return rows - matchedRows;
    }
}
