package dev.weft.mediator;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A stretch of a match's pairs.
 *
 * @param total how many there are in all
 * @param figures of a learned match
 */
public record PairPage(List<Entry> pairs, long total, Optional<MatchFigures> figures) {
    /**
     * Two rows side by side.
     *
     * @param score the model's chance, or the similarity of a match written by hand
     * @param judgement of a learned match
     */
    public record Entry(
            String leftId,
            String rightId,
            List<PairQuestion.Line> lines,
            OptionalDouble score,
            Optional<Judgement> judgement) {}

    /**
     * What Weft and people think of a pair.
     *
     * @param question the id under which {@link Labeller#answer} takes an answer on it
     * @param matched whether the result has the pair
     */
    public record Judgement(String question, boolean matched, String why, List<Opinion> opinions) {}

    /** One person's latest answer. */
    public record Opinion(String by, boolean same) {}
}
