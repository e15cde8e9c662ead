package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.labels.AskedPair;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.PairSheet;
import dev.weft.mediator.labels.People;
import dev.weft.mediator.labels.TypedIds;
import dev.weft.mediator.labels.Vote;
import dev.weft.mediator.labels.YesOrNo;
import dev.weft.mediator.matching.MatchLookup;
import dev.weft.mediator.matching.OpenMatch;
import dev.weft.mediator.matching.Voting;
import dev.weft.mediator.worksheet.Unsaved;
import dev.weft.mediator.worksheet.Worksheet;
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
    private final Jobs jobs;
    private final Progress progress;
    private final History history;
    private final String name;
    private final Optional<String> by;
    private final Cancellation cancellation;

    Labeller(Jobs jobs, String name, Optional<String> by, Progress progress, Cancellation cancellation) {
        this.jobs = jobs;
        this.progress = progress;
        this.history = jobs.history().staying();
        this.name = name;
        this.by = by.flatMap(People::named);
        this.cancellation = cancellation;
    }

    private String person() {
        return by.orElse(history.author());
    }

    /** Learns from all answers so far, and chooses the next questions. */
    public PairBatch questions(AskOptions options) {
        return new MatchQuestions(open(), options, Optional.of(person())).batch();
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
        return new MatchQuestions(open(), all, options.secondOpinions() ? Optional.of(person()) : by).worksheet(by);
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
        Ballots saved = open().ballots();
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
        history.save(now -> Optional.of(
                new Change.AnswerPairs(MatchLookup.learned(name, now).name(), List.of(answer))));
    }

    /** Saves an answer on the pair of two row ids. It is read as that of a worksheet is. */
    public Result say(String leftId, String rightId, String typed) {
        YesOrNo answer = YesOrNo.read(typed);
        MatchRows rows = open().rows();
        Pair pair = new TypedIds(rows).exactly(leftId, rightId);
        return Result.done(new Voting(history, name)
                .save(answer == YesOrNo.SKIP ? List.of() : List.of(new Vote(pair, person(), answer.same())), rows));
    }

    /** Saves the answers in a worksheet, which is CSV or xlsx, as one step. One bad line refuses all. */
    public Result answerWorksheet(Path file) {
        PairSheet sheet = PairSheet.read(file, name, cancellation);
        int answered = sheet.answered().size();
        if (answered == 0) {
            return Result.done(List.of(Worksheet.unanswered(file)));
        }
        MatchRows rows = open().rows();
        List<String> notes =
                new ArrayList<>(new Voting(history, name).save(sheet.votes(rows, by, history.author()), rows));
        notes.addAll(Worksheet.skipped(sheet.size() - answered));
        return Result.done(notes);
    }

    private OpenMatch open() {
        return OpenMatch.read(jobs, name, progress, cancellation);
    }
}
