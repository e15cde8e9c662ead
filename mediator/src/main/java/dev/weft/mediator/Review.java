package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.review.Budget;
import dev.weft.mediator.review.Candidate;
import dev.weft.mediator.review.Question;
import dev.weft.mediator.review.QuestionQueue;
import dev.weft.mediator.review.Reviews;
import dev.weft.mediator.sql.QueryOrName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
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
    private final String sql;
    private final List<Question> asked = new ArrayList<>();
    private final Map<Question, Answer> answers = new HashMap<>();
    private Budget budget;
    private @Nullable Question open;

    /** The question that was handed out last, until it is answered or skipped. */
    private @Nullable Question waiting;

    /** What a cell was said to hold. One that is no correction confirms the cell. */
    public record Answer(@Nullable String value, boolean isCorrection) {}

    /** A question that was asked, with its latest answer. */
    public record Turn(CellQuestion question, Optional<Answer> answer) {}

    /**
     * What the answers so far come to.
     *
     * @param mended how many result cells the corrected cells touch
     */
    public record Tally(long corrected, long confirmed, double mended) {}

    Review(Jobs jobs, String query, Budget budget, Cancellation cancellation) {
        this.jobs = jobs;
        try (Job job = jobs.start(cancellation)) {
            this.sql = QueryOrName.sql(query, job.catalog());
        }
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

    /** The query that is reviewed, also where a table or view was named. */
    public String sql() {
        return sql;
    }

    /** What the user should know about the tables that are reviewed. */
    public List<String> notes() {
        return notes;
    }

    /** What is left of the budget. */
    public double budget() {
        return Math.max(0, budget.left().doubleValue());
    }

    /**
     * The next question, or none when the budget is spent or no cell is worth asking. If the last one was not answered it
     * is skipped, at no cost.
     *
     * @param patience how long to wait for what the latest answers teach. After that, a question is taken from before them.
     */
    public Optional<CellQuestion> next(Duration patience) {
        if (waiting != null) {
            queue.skipped(waiting);
            waiting = null;
        }
        open = budget.isSpent() ? null : queue.next(budget, patience).orElse(null);
        waiting = open;
        Optional.ofNullable(open).ifPresent(asked::add);
        return Optional.ofNullable(open).map(Review::shown);
    }

    /** How many questions were asked. */
    public int asked() {
        return asked.size();
    }

    /** One of those, counted from 1. */
    public Turn turn(int number) {
        Question question = asked.get(number - 1);
        return new Turn(shown(question), Optional.ofNullable(answers.get(question)));
    }

    /** Makes it the one that the next answer is for. To answer it again costs nothing. */
    public void reopen(int number) {
        open = asked.get(number - 1);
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
        Answering.Given given;
        Answering.Saved saved;
        try (Job job = jobs.start(cancellation)) {
            given = answer.apply(question, job.catalog());
            saved = jobs.answering(job).save(List.of(given));
        }
        if (!answers.containsKey(question)) {
            budget = budget.minus(question.cell().cost());
        }
        // Nothing is saved if the same answer is in force already.
        answers.putIfAbsent(
                question,
                new Answer(
                        given.value(),
                        !Objects.equals(given.value(), question.cell().value())));
        saved.answers()
                .forEach(it -> answers.put(
                        question, new Answer(it.cell().value(), it.cell().isCorrection())));
        waiting = question.equals(waiting) ? null : waiting;
        open = null;
        queue.answered(budget);
        return given;
    }

    public Tally tally() {
        DoubleSummaryStatistics corrected = answers.entrySet().stream()
                .filter(entry -> entry.getValue().isCorrection())
                .collect(Collectors.summarizingDouble(
                        entry -> entry.getKey().cell().impact()));
        return new Tally(corrected.getCount(), answers.size() - corrected.getCount(), corrected.getSum());
    }

    /** What was gained so far, in whole sentences. */
    public List<String> gain() {
        if (answers.isEmpty()) {
            return List.of("No answer was saved.");
        }
        Tally tally = tally();
        List<String> gain = new ArrayList<>(List.of("Saved " + Reviews.tally(tally.corrected, tally.confirmed) + "."));
        if (tally.corrected > 0) {
            gain.add("The result uses the corrected cells " + Plurals.count(Math.round(tally.mended), "time") + ".");
        }
        return gain;
    }

    /** The mean cleanliness of the query's result as it is now, if it has rows. This runs the query, on any thread. */
    public OptionalDouble cleanliness(Cancellation stop) {
        return new Reviews(jobs).cleanliness(sql, stop);
    }

    @Override
    public void close() {
        queue.close();
    }
}
