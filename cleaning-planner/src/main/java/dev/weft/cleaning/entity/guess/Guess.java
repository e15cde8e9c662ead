package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A chance for each candidate, with no labels.
 *
 * @param cardinality as stated, or else as the chances suggest; {@link Cardinalities#of} takes labels into account
 * @param nothing why no pair is likely, if none is
 */
public record Guess(ScoredPairs chances, Cardinality cardinality, Optional<Nothing> nothing) {
    /** A lead of this much multiplies the odds by e. */
    private static final double SOFTNESS = 0.08;

    /** What is left of the likeness of {@link ModelVariants}. */
    private static final float VARIANT = 0.7f;

    /** What is left of the chance of a {@link Coincidence}, which labels may yet show to be a match. */
    private static final float COINCIDENT = 0.25f;

    /** The likeness from which records have something in common. */
    private static final double ALIKE = 0.3;

    /** Why no pair is likely. */
    public enum Nothing {
        /** The records share next to no text. */
        IN_COMMON,
        /** Records are alike, but no two more than such records are anyway. */
        STANDS_OUT
    }

    public static Guess of(Corpus corpus, PairList candidates, Alignment alignment, MatchTerms terms, Work work) {
        work.reached("Reading columns", 0, 1);
        CorpusReading reading = new CorpusReading(corpus, alignment);
        float[] likeness = likeness(reading, candidates, work);
        Bars bars = new Bars(reading, candidates, likeness);
        float[] chances = new float[likeness.length];
        work.inParallel(
                "Guessing",
                chances.length,
                () -> at -> chances[at] = (float) (1 / (1 + Math.exp(-bars.lead(at) / SOFTNESS))));
        ScoredPairs scored = new ScoredPairs(candidates, chances);
        new Coincidence(reading)
                .among(candidates, Decider.bestFirst(scored), work)
                .forEach(at -> chances[at] *= COINCIDENT);
        return new Guess(
                scored,
                Cardinalities.of(corpus, terms, scored, List.of()),
                Decider.bestFirst(scored).length > 0 ? Optional.empty() : Optional.of(why(likeness)));
    }

    private static float[] likeness(CorpusReading reading, PairList pairs, Work work) {
        float[] likeness = new WholeRecords(reading, work).cosines(pairs, work);
        ModelVariants variants = new ModelVariants(reading, work);
        work.inParallel(
                "Comparing model numbers",
                likeness.length,
                () -> at -> likeness[at] *= variants.are(pairs.left(at), pairs.right(at)) ? VARIANT : 1);
        return likeness;
    }

    private static Nothing why(float[] likeness) {
        return IntStream.range(0, likeness.length).anyMatch(at -> likeness[at] >= ALIKE)
                ? Nothing.STANDS_OUT
                : Nothing.IN_COMMON;
    }
}
