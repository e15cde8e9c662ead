package dev.weft.linkage.link.candidate;

/**
 * How far columns lie in a key, whether counted or estimated.
 *
 * @param inclusion the share of rows that find their key
 * @param keysUsed the values of the key that they find
 */
public record Containment(double inclusion, long keysUsed) {
    /** The least share of rows that makes an inclusion. */
    static final double LEAST = 0.7;

    public boolean isInclusion() {
        return inclusion >= LEAST;
    }
}
