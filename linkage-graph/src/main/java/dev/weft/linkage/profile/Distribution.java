package dev.weft.linkage.profile;

import java.util.List;

/**
 * How a column's values are spread. Every figure counts rows, and leaves out NULL.
 *
 * @param sampled whether the figures are estimates from a sample. The first and last quantile are exact even so.
 * @param quantiles the {@linkplain Axis positions} of the values at 0%, 5% and so on to 100% of the rows; empty unless
 *     the column has numbers, dates or times. Misfits, NaN and the infinities are left out.
 * @param histogram the shares of those rows in {@value #BUCKETS} equal stretches from the first quantile to the last;
 *     empty if those two are equal
 * @param patterns the commonest shapes of texts and numbers, such as {@code Aa-999}: {@code A} is a run of capitals,
 *     {@code a} a run of other letters, and {@code 9} one digit
 * @param words the words of a text column that stand in most rows, in lower case and without those that say nothing
 */
public record Distribution(
        boolean sampled,
        List<Double> quantiles,
        List<Double> histogram,
        Lengths lengths,
        List<Share> patterns,
        List<Share> words) {
    /** The number of the histogram's buckets, and of the steps from the first quantile to the last. */
    public static final int BUCKETS = 20;

    /** That of a column with no values. */
    public static final Distribution NONE =
            new Distribution(false, List.of(), List.of(), new Lengths(0, 0, 0), List.of(), List.of());

    /** The lengths of the values as text, in code points. */
    public record Lengths(int shortest, double mean, int longest) {}
}
