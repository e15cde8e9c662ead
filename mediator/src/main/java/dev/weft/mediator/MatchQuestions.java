package dev.weft.mediator;

import static dev.weft.adapters.wording.Plurals.count;

import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.Advice;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.PairSheet;
import dev.weft.mediator.matching.OpenMatch;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The next questions of a match, to show one at a time or as a worksheet. */
final class MatchQuestions {
    private final OpenMatch match;
    private final AskOptions options;

    /** Empty where questions would wait too long for it. */
    private final Optional<Standing> standing;

    private final List<Pair> pairs;

    MatchQuestions(OpenMatch match, AskOptions options, Optional<String> person) {
        this.match = match;
        this.options = options;
        Optional<Standing> known =
                options.secondOpinions() || !match.isSlowToJudge() ? Optional.of(match.standing()) : Optional.empty();
        pairs = match.questions(
                options.count(),
                options.secondOpinions(),
                options.passed(),
                person,
                known.map(it -> it.verdict().suspects()).orElse(List.of()));
        standing = known.isEmpty() && pairs.isEmpty() ? Optional.of(match.standing()) : known;
    }

    PairBatch batch() {
        return new PairBatch(
                pairs.stream().map(pair -> PairQuestion.of(match, pair)).toList(),
                summary(),
                advice(),
                verdictsAdvice().kind() == Advice.Kind.MORE_WILL_HELP,
                standing.map(it -> MatchFigures.of(match, it)));
    }

    Result worksheet(Optional<String> by) {
        List<String> notes = new ArrayList<>(match.tableNotes());
        notes.addAll(summary());
        if (!pairs.isEmpty() && pairs.size() < options.count()) {
            boolean isLast =
                    !options.secondOpinions() && match.ballots().labels().size() + pairs.size() >= match.budget();
            notes.add((isLast
                            ? "The budget of " + count(match.budget(), "label") + " leaves"
                            : "There is no more to ask, which leaves")
                    + " only " + count(pairs.size(), "question") + ".");
        }
        notes.add(advice());
        return new Result(
                new Answer(PairSheet.rows(match.name(), pairs, match.learned().ids(), match.layout(), by), notes)
                        .as(Answer.Shape.WORKSHEET));
    }

    private List<String> summary() {
        return standing.map(match::summary).orElseGet(() -> match.ballots().notes(match.name()));
    }

    private Advice verdictsAdvice() {
        return standing.map(it -> it.verdict().advice())
                .orElseGet(() -> new Advice(
                        Advice.Kind.MORE_WILL_HELP,
                        "A match of this size takes a while to judge. `weft match status " + match.name()
                                + "` says how good it is, and whether to go on."));
    }

    private String advice() {
        Advice advice = verdictsAdvice();
        if (pairs.isEmpty() && options.secondOpinions()) {
            return "No pair waits for this person's second opinion.";
        }
        return pairs.isEmpty() && advice.kind() == Advice.Kind.MORE_WILL_HELP
                ? "No other pair is left to ask about."
                : advice.words();
    }
}
