package dev.weft.linkage.link;

import java.util.List;

/**
 * The pairs of a match, through which a link joins two tables.
 *
 * @param match its name
 * @param pairs the relation of its pairs, as SQL names it
 */
public record Bridge(String match, String pairs, End from, End to) {
    /**
     * How one table's rows meet the pairs.
     *
     * @param columns the table's key, or all its columns if it has none
     * @param inPairs what the pairs call each of them
     */
    public record End(List<String> columns, List<String> inPairs, boolean mayBeNull) {}

    Bridge reversed() {
        return new Bridge(match, pairs, to, from);
    }
}
