package dev.weft.mediator.labels;

import dev.weft.mediator.history.PairAnswer;
import org.jspecify.annotations.Nullable;

/**
 * An answer that is not saved yet.
 *
 * @param same null takes the person's earlier answer back
 */
public record Vote(Pair pair, String by, @Nullable Boolean same) {
    /** As the history keeps it. */
    public PairAnswer saved(MatchRows rows) {
        return new PairAnswer(by, same, rows.describe(pair.left()), rows.describe(pair.right()));
    }
}
