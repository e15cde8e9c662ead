package dev.weft.mediator;

import static dev.weft.mediator.output.Plurals.count;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.labels.AskedPair;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.PairSheet;
import dev.weft.mediator.labels.People;
import dev.weft.mediator.labels.TypedIds;
import dev.weft.mediator.labels.Vote;
import dev.weft.mediator.labels.YesOrNo;
import dev.weft.mediator.worksheet.Unsaved;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One person's labelling of one learned match. It holds no rows and no thread between calls, so it may wait for any
 * time, or be made anew for each request. An answer is on disk when the call that took it returns.
 */
public final class Labeller {
    private final Matches matches;
    private final History history;
    private final String name;
    private final Optional<String> by;
    private final Cancellation cancellation;

    Labeller(Matches matches, History history, String name, Optional<String> by, Cancellation cancellation) {
        this.matches = matches;
        this.history = history;
        this.name = name;
        this.by = by.flatMap(People::named);
        this.cancellation = cancellation;
    }

    String person() {
        return by.orElse(history.author());
    }

    /** Learns from all answers so far, and chooses the next questions. */
    public PairBatch questions(AskOptions options) {
        return new MatchQuestions(matches.open(name), options, Optional.of(person())).batch();
    }

    /**
     * The same questions as a worksheet. If it is for nobody by name, it may go to anyone, and so has all ties.
     *
     * @param others worksheets that are still out, whose questions are left out
     */
    public Result worksheet(AskOptions options, List<Path> others) {
        AskOptions all = options.passing(others.stream()
                .flatMap(file -> PairSheet.read(file, name, cancellation).questions().stream())
                .toList());
        return new MatchQuestions(matches.open(name), all, options.secondOpinions() ? Optional.of(person()) : by)
                .worksheet(by);
    }

    /**
     * Copies a file that a new worksheet is about to replace, if it may have answers that were never saved.
     *
     * @return the copy, which lies beside it
     */
    public Optional<Path> keepUnsaved(Path file) {
        return Unsaved.keep(file, () -> hasNews(PairSheet.read(file, name, cancellation)), cancellation);
    }

    /** The sheet may have been saved under any name, so anyone's equal answer will do. */
    private boolean hasNews(PairSheet sheet) {
        if (sheet.answered().isEmpty()) {
            return false;
        }
        Ballots saved = matches.open(name).ballots();
        return sheet.votes(saved.rows(), Optional.empty(), history.author()).stream()
                .filter(vote -> vote.same() != null)
                .anyMatch(vote -> saved.on(vote.pair()).votes().stream()
                        .noneMatch(given -> Objects.equals(given.same(), vote.same())));
    }

    /**
     * Saves the answer to a {@link PairQuestion}. It reads no table, so it takes no time.
     *
     * @param same null takes this person's answer back
     */
    public void answer(String question, @Nullable Boolean same) {
        AskedPair asked = AskedPair.read(question, name);
        PairAnswer answer = new PairAnswer(person(), same, asked.left(), asked.right());
        history.save(now ->
                Optional.of(new Change.AnswerPairs(Matches.learned(name, now).name(), List.of(answer))));
    }

    /** Saves an answer on the pair of two row ids. It is read as that of a worksheet is. */
    public Result say(String leftId, String rightId, String typed) {
        YesOrNo answer = YesOrNo.read(typed);
        MatchRows rows = matches.open(name).rows();
        Pair pair = new TypedIds(rows).exactly(leftId, rightId);
        return Result.done(
                save(answer == YesOrNo.SKIP ? List.of() : List.of(new Vote(pair, person(), answer.same())), rows));
    }

    /** Saves the answers in a worksheet, which is CSV or xlsx, as one step. One bad line refuses all. */
    public Result answerWorksheet(Path file) {
        PairSheet sheet = PairSheet.read(file, name, cancellation);
        int answered = sheet.answered().size();
        if (answered == 0) {
            return Result.done(List.of(file + " has no answers, so nothing was saved."));
        }
        MatchRows rows = matches.open(name).rows();
        List<String> notes = new ArrayList<>(save(sheet.votes(rows, by, history.author()), rows));
        if (answered < sheet.size()) {
            notes.add("Skipped " + count(sheet.size() - answered, "question") + " with no answer.");
        }
        return Result.done(notes);
    }

    List<String> save(List<Vote> votes, MatchRows rows) {
        List<String> notes = new ArrayList<>();
        Optional<Step> step = history.save(now -> {
            String match = Matches.learned(name, now).name();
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
