package dev.weft.cleaning.count;

import org.jspecify.annotations.Nullable;

/**
 * How a row's group votes on one column. Of values with equally many rows, the lesser text comes first.
 *
 * @param size the group's rows, or 0 if the row is in no group
 * @param filled those of them that have a value
 * @param own those that have this row's value, or 0 if it is NULL
 * @param first the commonest value
 * @param second the next commonest
 */
public record Votes(
        long size,
        long filled,
        long own,
        @Nullable String first,
        long firstRows,
        @Nullable String second,
        long secondRows) {
    /** A value with this share of the votes has clearly won. */
    static final double CLEAR = 0.6;

    static Votes unanimous(long size, @Nullable String value) {
        long filled = value == null ? 0 : size;
        return new Votes(size, filled, filled, value, filled, null, 0);
    }

    /** Whether the group has values, and this row's has not clearly won. */
    public boolean isContested() {
        return (double) own < CLEAR * (double) filled;
    }
}
