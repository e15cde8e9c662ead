package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.review.Budget;
import dev.weft.mediator.review.Candidate;
import dev.weft.mediator.review.Question;
import dev.weft.mediator.review.QuestionQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Asks about one cell at a time, for one thread. Each answer is saved as it is given, so a review can be left at any
 * point, and a new one on the same query goes on from there. An answer that is refused leaves its question open.
 */
public final class Review implements AutoCloseable {
    private final Jobs jobs;
    private final Cancellation cancellation;
    private final QuestionQueue queue;
    private final List<String> notes;
    private Budget budget;
    private @Nullable Question open;
    private int corrected;
    private int confirmed;
    private double mended;

    Review(Jobs jobs, String query, Budget budget, Cancellation cancellation) {
        this.jobs = jobs;
        Reviews reviews = new Reviews(jobs);
        this.cancellation = cancellation;
        this.budget = budget;
        Reviews.Chosen first = reviews.choose(query, budget, cancellation);
        this.notes = first.notes();
        this.queue = new QuestionQueue(
                first.questions(),
                (left, stop) -> reviews.choose(query, left, stop).questions(),
                cancellation);
    }

    /** What the user should know about the tables that are reviewed. */
    public List<String> notes() {
        return notes;
    }

    /** What is left of the budget. */
    public double budget() {
        return budget.left().doubleValue();
    }

    /**
     * The next question, or none when the budget is spent or no cell is worth asking. If the last one was not answered it
     * is skipped, at no cost.
     *
     * @param patience how long to wait for what the latest answers teach. After that, a question is taken from before them.
     */
    public Optional<CellQuestion> next(Duration patience) {
        if (open != null) {
            queue.skipped(open);
        }
        open = budget.isSpent() ? null : queue.next(budget, patience).orElse(null);
        return Optional.ofNullable(open).map(Review::shown);
    }

    private static CellQuestion shown(Question question) {
        Candidate cell = question.cell();
        return new CellQuestion(
                cell.table().toString(),
                cell.row(),
                cell.column(),
                cell.value(),
                question.context(),
                cell.error(),
                cell.why(),
                cell.hasSuggestion(),
                cell.suggestion(),
                cell.impact(),
                cell.cost());
    }

    /** Says that the cell should hold exactly this. Its own value confirms it. */
    public void answer(@Nullable String value) {
        save((question, catalog) -> question.answered(value, catalog));
    }

    /** The same for what a person typed, which is read as the {@code answer} of a worksheet is. Returns the value. */
    public @Nullable String answerAsTyped(String typed) {
        return save((question, catalog) -> question.typed(typed, catalog)).value();
    }

    private Answering.Given save(BiFunction<Question, Catalog, Answering.Given> answer) {
        Question question = open;
        if (question == null) {
            throw new IllegalStateException("No question is open.");
        }
        Candidate cell = question.cell();
        Answering.Given given;
        Answering.Saved saved;
        try (Job job = jobs.start(cancellation)) {
            given = answer.apply(question, job.catalog());
            saved = jobs.answering(job).save(List.of(given));
        }
        for (SavedAnswer each : saved.answers()) {
            corrected += each.cell().isCorrection() ? 1 : 0;
            confirmed += each.cell().isCorrection() ? 0 : 1;
            mended += each.cell().isCorrection() ? cell.impact() : 0;
        }
        budget = budget.minus(cell.cost());
        open = null;
        queue.answered(budget);
        return given;
    }

    /** What was gained so far, in whole sentences. */
    public List<String> gain() {
        if (corrected + confirmed == 0) {
            return List.of("No answer was saved.");
        }
        List<String> gain = new ArrayList<>(List.of("Saved " + Reviews.tally(corrected, confirmed) + "."));
        if (corrected > 0) {
            gain.add("The corrected cells touch " + Reviews.count(Math.round(mended), "result cell") + ".");
        }
        return gain;
    }

    @Override
    public void close() {
        queue.close();
    }
}
