package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.Counting;

/**
 * Rows that share a value of the left column should agree on the right one.
 *
 * @param agreement the share of rows that have their group's commonest value, not counting one row of each group,
 *     which agrees by definition
 * @param chance the share that would agree if the columns had nothing to do with each other
 * @param trust the chance that a lone dissenter holds an error, and is no true exception
 */
public record ObservedDependency(Counting.Pair columns, Sort sort, double agreement, double chance, double trust) {
    /** Why the rows should agree. */
    public enum Sort {
        /** They nearly always do, as a postcode's rows do on the city. */
        RULE,
        /** They are copies of one record. */
        DUPLICATES,
        /** They are what several sources report of one thing. */
        REPORTS
    }

    int left() {
        return columns.left();
    }

    int right() {
        return columns.right();
    }
}
