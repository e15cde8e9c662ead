package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A chance for each candidate, with no labels.
 *
 * @param cardinality as stated, or else as the chances suggest; {@link Cardinalities#revised} takes labels into account
 * @param nothing why no pair is likely, if none is
 */
public record Guess(ScoredPairs chances, Cardinality cardinality, Optional<Nothing> nothing) {
    /** A lead of this much multiplies the odds by e. */
    private static final double SOFTNESS = 0.08;

    /** The cosine from which records have something in common. */
    private static final double ALIKE = 0.3;

    /** Why no pair is likely. */
    public enum Nothing {
        /** The records share next to no text. */
        IN_COMMON,
        /** Records are alike, but no two more than such records are anyway. */
        STANDS_OUT
    }

    public static Guess of(Corpus corpus, PairList candidates, Terms terms, Work work) {
        Originals originals = new Originals(corpus);
        List<List<Tally>> tallies = Tally.of(corpus, originals);
        float[] cosines = new Likeness(corpus, tallies, work).cosines(candidates, work);
        Leads leads = new Leads(corpus, originals, candidates, cosines);
        float[] chances = new float[cosines.length];
        for (int at = 0; at < chances.length; at++) {
            chances[at] = (float) (1 / (1 + Math.exp(-leads.of(at) / SOFTNESS)));
        }
        new Coincidence(corpus, originals, tallies)
                .among(candidates, likely(chances).toArray(), work)
                .forEach(at -> chances[at] *= Decider.EVEN / 2);
        ScoredPairs scored = new ScoredPairs(candidates, chances);
        return new Guess(
                scored,
                terms.cardinality().orElseGet(() -> Cardinalities.of(corpus, scored)),
                likely(chances).findAny().isPresent() ? Optional.empty() : Optional.of(why(cosines)));
    }

    private static IntStream likely(float[] chances) {
        return IntStream.range(0, chances.length).filter(at -> chances[at] > Decider.EVEN);
    }

    private static Nothing why(float[] cosines) {
        return IntStream.range(0, cosines.length).anyMatch(at -> cosines[at] >= ALIKE)
                ? Nothing.STANDS_OUT
                : Nothing.IN_COMMON;
    }
}
