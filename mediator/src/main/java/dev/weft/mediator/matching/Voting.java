package dev.weft.mediator.matching;

import static dev.weft.adapters.wording.Plurals.count;

import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.Vote;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Saves votes on the pairs of one learned match as one step, and says what became of them. */
public record Voting(History history, String name) {
    public List<String> save(List<Vote> votes, MatchRows rows) {
        List<String> notes = new ArrayList<>();
        Optional<Step> step = history.save(now -> {
            String match = MatchLookup.learned(name, now).name();
            Ballots before = new Ballots(now.labels().of(match), rows);
            List<Vote> fresh = votes.stream().filter(before::isNews).toList();
            List<PairAnswer> answers =
                    fresh.stream().map(vote -> vote.saved(rows)).toList();
            Change change = new Change.AnswerPairs(match, answers);
            notes.clear();
            notes.add(tally(fresh));
            long replaced = fresh.stream()
                    .filter(vote -> vote.same() != null
                            && before.on(vote.pair()).voteOf(vote.by()).isPresent())
                    .count();
            if (replaced > 0) {
                notes.add("This replaces " + count(replaced, "earlier answer")
                        + " by the same person. Answers that are another person's need --by.");
            }
            notes.addAll(new Ballots(now.with(change).labels().of(match), rows).notes(match));
            return fresh.isEmpty() ? Optional.empty() : Optional.of(change);
        });
        if (step.isEmpty()) {
            return List.of("Nothing new was said, so nothing has changed.");
        }
        notes.set(0, "Saved as step " + step.get().id() + ": " + notes.get(0) + ".");
        return notes;
    }

    private static String tally(List<Vote> votes) {
        long yes =
                votes.stream().filter(vote -> Boolean.TRUE.equals(vote.same())).count();
        long no =
                votes.stream().filter(vote -> Boolean.FALSE.equals(vote.same())).count();
        long withdrawn = votes.size() - yes - no;
        return yes + " yes, " + no + " no" + (withdrawn == 0 ? "" : ", " + withdrawn + " withdrawn");
    }
}
