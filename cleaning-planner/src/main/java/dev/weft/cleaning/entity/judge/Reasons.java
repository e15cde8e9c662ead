package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.guess.Guess;
import java.util.Optional;

/** Why a result is as it is, in sentences for the user. */
public final class Reasons {
    private Reasons() {}

    /**
     * Why two records are a pair, or are none.
     *
     * @param isDropped whether a blocking rule spared the pair from scoring
     */
    public static String ofPair(MatchOutcome outcome, int left, int right, boolean isDropped) {
        Optional<Label> answer = outcome.labels().stream()
                .filter(label -> label.left() == left && label.right() == right)
                .findAny();
        if (answer.isPresent()) {
            return "The pair was answered " + (answer.get().same() ? "yes" : "no") + ", and an answer always wins.";
        }
        boolean matched = outcome.has(left, right);
        int at = outcome.chances().pairs().indexOf(left, right);
        if (at < 0) {
            return matched
                    ? "The rows were not compared with each other, but other pairs connect them."
                    : "The rows were not compared: they share too little, or each has others that are nearer.";
        }
        if (isDropped && !matched) {
            return "A blocking rule that was learned from the answers rules the pair out.";
        }
        if (outcome.chances().score(at) <= Decider.EVEN) {
            return matched
                    ? "The pair is not likely by itself, but other pairs connect its rows."
                    : "The rows are not alike enough.";
        }
        if (matched) {
            return "The rows are alike enough, and nothing speaks against the pair.";
        }
        return outcome.corpus().links() && outcome.cardinality() != Cardinality.MANY_TO_MANY
                ? "The pair is likely by itself, but a row that can have only one partner has a better one."
                : "The pair is likely by itself, but the rows that each is matched with speak against it.";
    }

    /** @param nothing why the guess found no pair, if it found none */
    static String ofEmptiness(MatchOutcome outcome, Optional<Guess.Nothing> nothing) {
        if (outcome.corpus().links()
                && outcome.corpus().inputs().stream()
                        .anyMatch(input -> input.rows().isEmpty())) {
            return "Nothing matches, because the " + (outcome.corpus().first(1) == 0 ? "left" : "right")
                    + " input has no rows.";
        }
        if (outcome.corpus().size() < 2) {
            return "Nothing matches, because the input has fewer than two rows.";
        }
        if (outcome.chances().pairs().size() == 0 || nothing.equals(Optional.of(Guess.Nothing.IN_COMMON))) {
            return "Nothing matches: the " + (outcome.corpus().links() ? "two inputs" : "rows")
                    + " have next to nothing in common.";
        }
        return outcome.labels().isEmpty()
                ? "Nothing matches: some rows are alike, but no more than different rows of this kind are. If you know"
                        + " better, label a few pairs."
                : "Nothing matches: every pair that was asked about was answered no, and no other is likely.";
    }
}
