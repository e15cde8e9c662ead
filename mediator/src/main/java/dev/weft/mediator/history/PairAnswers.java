package dev.weft.mediator.history;

import dev.weft.cleaning.answer.SavedAnswer;
import java.util.List;
import java.util.Map;

/**
 * The answers on pairs, as they were given.
 *
 * @param byMatch oldest first, by the match's name. They outlive its replacement, and end when it is dropped.
 * @param revisions every answer on a cell, also those that were replaced: they tell what a labelled row once held
 */
public record PairAnswers(Map<String, List<PairAnswer>> byMatch, List<SavedAnswer> revisions) {
    static final PairAnswers NONE = new PairAnswers(Map.of(), List.of());

    public List<PairAnswer> of(String match) {
        return byMatch.getOrDefault(match, List.of());
    }
}
