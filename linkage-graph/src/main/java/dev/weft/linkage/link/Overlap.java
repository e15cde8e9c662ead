package dev.weft.linkage.link;

/**
 * How far referring columns lie in a key, counted exactly.
 *
 * @param rows the referring rows that have no NULL in these columns
 * @param matchedRows those of them that find a row of the key
 * @param values the distinct referring values
 * @param matchedValues those of them that occur in the key
 * @param joinedRows the size of the join, which passes {@code matchedRows} where the key has duplicates
 */
public record Overlap(long rows, long matchedRows, long values, long matchedValues, long joinedRows) {
    /** The share of referring rows that find their key. */
    public double inclusion() {
        return rows == 0 ? 0 : (double) matchedRows / rows;
    }

    public long danglingRows() {
        return rows - matchedRows;
    }
}
