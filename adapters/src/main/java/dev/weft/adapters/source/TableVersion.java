package dev.weft.adapters.source;

/**
 * A table's state at one moment, to compare with a later one.
 *
 * @param token differs whenever the content does; "" where the store cannot tell
 * @param rowsWritten a running count of inserted, updated and deleted rows, or -1 where the store has none
 */
public record TableVersion(String token, long rowsWritten) {
    public static final TableVersion UNKNOWN = new TableVersion("", -1);

    /** Whether the table is known to be as it was. Unknown never counts as unchanged. */
    public boolean isUnchangedSince(TableVersion earlier) {
        return !token.isEmpty() && token.equals(earlier.token);
    }
}
