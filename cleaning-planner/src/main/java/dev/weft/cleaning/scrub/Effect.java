package dev.weft.cleaning.scrub;

import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.layer.Cells;
import dev.weft.cleaning.layer.Layered;

/**
 * What a rule does to its table as that is now. All but {@code cellsChanged} count rows.
 *
 * @param flagged those that stay and still break it
 */
public record Effect(long rows, long violating, long cellsChanged, long rowsChanged, long removed, long flagged) {
    /** Takes a table whose last layer is the rule. */
    public static Effect of(Rule rule, Layered table) {
        Cells cells = table.cellsBelowLast();
        long[] counts = cells.runner().run(new RulePreview(rule, cells, true).effect()).toList().get(0).stream()
                .mapToLong(Scalars::whole)
                .toArray();
        return new Effect(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]);
    }
}
