package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A chance for each candidate, with no labels.
 *
 * @param cardinality as stated, or else as the chances suggest; {@link Cardinalities#revised} takes labels into account
 * @param nothing why no pair is likely, if none is
 */
public record Guess(ScoredPairs chances, Cardinality cardinality, Optional<Nothing> nothing) {
    /** Why no pair is likely. */
    public enum Nothing {
        /** The records share next to no text. */
        IN_COMMON,
        /** Records are alike, but no two more than such records are anyway. */
        STANDS_OUT
    }

    public static Guess of(Corpus corpus, PairList candidates, Terms terms, Work work) {
        float[] cosines = new Likeness(corpus, work).cosines(candidates, work);
        Cardinality cardinality =
                terms.cardinality().orElse(corpus.links() ? Cardinality.ONE_TO_ONE : Cardinality.MANY_TO_MANY);
        boolean any = IntStream.range(0, cosines.length).anyMatch(at -> cosines[at] > 0.5);
        return new Guess(
                new ScoredPairs(candidates, cosines),
                cardinality,
                any ? Optional.empty() : Optional.of(Nothing.STANDS_OUT));
    }
}
