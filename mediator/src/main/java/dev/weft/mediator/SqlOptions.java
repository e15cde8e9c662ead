package dev.weft.mediator;

/**
 * How to run a statement.
 *
 * @param explain whether to give a query's plan in place of its rows
 * @param pushdown whether stores may do more than send columns; the answer is the same either way
 */
public record SqlOptions(boolean explain, boolean pushdown) {
    public static final SqlOptions DEFAULT = new SqlOptions(false, true);
}
