package dev.weft.linkage.similar;

/**
 * Which similarity links are kept.
 *
 * @param threshold the least score of a link
 * @param best how many links of one kind a column or table keeps
 */
public record Likeness(double threshold, int best) {
    public static final Likeness USUAL = new Likeness(0.5, 20);

    /** The most that two things score which are not equal. */
    static final double NEARLY_EQUAL = 0.99;
}
