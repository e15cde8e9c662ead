package dev.weft.mediator.labels;

import dev.weft.mediator.history.PairAnswer;
import java.util.List;
import java.util.Optional;

/** The latest yes or no of each person on a pair. */
public record Ballot(Pair pair, List<PairAnswer> votes) {
    /** What the majority says. A tie says nothing. */
    public Optional<Boolean> verdict() {
        int lead = count(true) - count(false);
        return lead == 0 ? Optional.empty() : Optional.of(lead > 0);
    }

    private int count(boolean same) {
        return (int) votes.stream()
                .filter(vote -> Boolean.valueOf(same).equals(vote.same()))
                .count();
    }

    public Optional<Boolean> voteOf(String person) {
        return votes.stream()
                .filter(vote -> vote.by().equalsIgnoreCase(person))
                .findFirst()
                .map(PairAnswer::same);
    }
}
