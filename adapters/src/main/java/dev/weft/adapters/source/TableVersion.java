package dev.weft.adapters.source;

import java.util.OptionalLong;

/**
 * A table's state at one moment, to compare with a later one.
 *
 * @param token differs whenever the content does; "" where the store cannot tell
 * @param rowsWritten a running count of inserted, updated and deleted rows, or -1 where the store has none
 * @param counter differs whenever that count starts anew, or the table changes in a way that it does not count
 */
public record TableVersion(String token, long rowsWritten, String counter) {
    public static final TableVersion UNKNOWN = of("");

    /** The version in a store that counts no writes. */
    public static TableVersion of(String token) {
        return new TableVersion(token, -1, "");
    }

    /**
     * About how many rows of a changed table were written, if the store can tell. Its count may lag or stand still, so
     * one that has not moved says nothing.
     */
    public OptionalLong rowsWrittenSince(TableVersion earlier) {
        return earlier.rowsWritten >= 0 && rowsWritten > earlier.rowsWritten && counter.equals(earlier.counter)
                ? OptionalLong.of(rowsWritten - earlier.rowsWritten)
                : OptionalLong.empty();
    }

    /** Whether the table is known to be as it was. Unknown never counts as unchanged. */
    public boolean isUnchangedSince(TableVersion earlier) {
        return !token.isEmpty() && token.equals(earlier.token);
    }
}
