package dev.weft.cleaning.entity.data;

import java.util.List;
import java.util.Optional;

/**
 * What a user may fix of a learned match.
 *
 * @param cardinality worked out if empty
 * @param compared columns that correspond; Weft aligns the others
 * @param budget how many pairs may be labelled
 * @param seed for all that is drawn at random
 */
public record MatchTerms(Optional<Cardinality> cardinality, List<Correspondence> compared, int budget, long seed) {
    public static final MatchTerms USUAL = new MatchTerms(Optional.empty(), List.of(), 1000, 1);

    /** The places of a column of the left input and of one of the right. */
    public record Correspondence(int left, int right) {}
}
