package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.linkage.link.Link;
import java.util.Comparator;
import java.util.Locale;

/**
 * A column that a join could add to a table. {@link Extensions} retrieves these, and this ranks them.
 *
 * @param on the joined columns, in words
 * @param matched the share of the table's rows that find a partner
 * @param filled the share of the column's own rows that have a value
 * @param growth the rows of the joined table, as a multiple of those it had
 * @param informs whether the column says something itself, and is no constant and no reference to yet another table
 * @param position its place in its table
 */
public record Extension(
        ColumnName column,
        Link link,
        String on,
        double matched,
        double filled,
        double growth,
        boolean informs,
        int position) {
    public static final Comparator<Extension> BEST_FIRST = Comparator.comparingDouble((Extension each) -> -each.score())
            .thenComparing(each -> each.column().table())
            .thenComparing(Extension::on)
            .thenComparingInt(Extension::position);

    private static final double CERTAIN_ENOUGH = 0.8;
    private static final double KEPT_IF_UNINFORMATIVE = 0.8;
    private static final double KEPT_IF_MULTIPLYING = 0.5;

    /** The share of the table's rows that would get a value. It takes the column's NULLs to be spread evenly. */
    public double coverage() {
        return matched * filled;
    }

    public boolean multiplies() {
        return growth > 1;
    }

    /** The coverage, lowered for a doubtful link, for a column that says little, and for added rows. */
    public double score() {
        return coverage()
                * Math.min(1, link.score() / CERTAIN_ENOUGH)
                * (informs ? 1 : KEPT_IF_UNINFORMATIVE)
                * Math.max(KEPT_IF_MULTIPLYING, 1 / growth);
    }

    public String why() {
        String percent = coverage() > 0.99
                ? "over 99"
                : coverage() < 0.01 ? "under 1" : (filled < 1 ? "about " : "") + Math.round(100 * coverage());
        String share = coverage() == 1 ? "every row gets" : percent + "% of the rows get";
        String rows = growth >= 1.1
                ? String.format(Locale.ROOT, "gives %,.1f times the rows", growth)
                : multiplies() ? "repeats a few rows" : "adds no rows";
        return "joins " + on + " (" + link.kind() + "); " + share + " a value; " + rows;
    }
}
