package dev.weft.linkage.link;

import java.util.Locale;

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
    double inclusion() {
        return rows == 0 ? 0 : (double) (matchedRows + nearRows) / rows;
    }

    /** The rows that a plain join loses, NULLs aside. */
    public long danglingRows() {
        return rows - matchedRows;
    }

    /** Whether several referring rows meet one key. */
    public boolean isManyToOne() {
        return matchedRows > matchedValues;
    }

    /** Whether some referring row meets several rows of the key. */
    public boolean multipliesRows() {
        return joinedRows > matchedRows;
    }

    /** How many rows match, for a link's reason. */
    public String inWords() {
        if (danglingRows() == 0) {
            return rows == 0 ? "no row uses it" : "all rows match";
        }
        return String.format(Locale.ROOT, "%,d of %,d rows match", matchedRows, rows)
                + (nearRows == 0
                        ? ""
                        : String.format(
                                Locale.ROOT, ", and %,d more but for case, spacing or a typing error", nearRows));
    }
}
