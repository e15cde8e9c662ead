package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.inspect.Inspections;
import dev.weft.mediator.inspect.RowName;
import dev.weft.mediator.job.Deadline;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.sql.Statement;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Looks into queries for a front end that shows them while the data may change: their rows, the sources of a cell, and
 * their plans, as values. Only {@link #correct} and {@link #confirm} change anything.
 *
 * <pre>{@code
 * Inspector inspector = weft.inspector(SqlOptions.DEFAULT, new Cancellation());
 * try (Result rows = inspector.rows(query)) {
 *     rows.next();
 *     CellTrace cell = inspector.trace(query, rows.rowName(), 0).orElseThrow();
 *     inspector.correct(cell.sources().get(0).cell(), "Oslo");
 * }
 * }</pre>
 */
public final class Inspector {
    /** What a statement does. */
    public enum Effect {
        /** It is a query. */
        ROWS,
        /** It explains a query. */
        PLAN,
        /** It tries out a declaration, and saves nothing. */
        PREVIEW,
        CHANGE
    }

    /** What became of an answer. It has no step if it was in force already. */
    public record Answered(String sentence, Optional<Long> step) {}

    private final Jobs jobs;
    private final Jobs saving;
    private final SqlOptions options;
    private final Cancellation cancellation;

    Inspector(Jobs jobs, SqlOptions options, Cancellation cancellation) {
        this.jobs = jobs;
        this.saving = jobs.staying();
        this.options = options;
        this.cancellation = cancellation;
    }

    /** Fails on a statement whose syntax is wrong. */
    public static Effect effect(String text) {
        Statement statement = Statement.parse(text);
        if (statement instanceof Statement.Query) {
            return Effect.ROWS;
        } else if (statement instanceof Statement.Explain) {
            return Effect.PLAN;
        }
        return statement instanceof Statement.Create create && create.preview() ? Effect.PREVIEW : Effect.CHANGE;
    }

    /** A query's rows as {@link Weft#quality} gives them, each with a {@link Result#rowName}. */
    public Result rows(String query) {
        Statement.Query parsed = query(Statement.parse(query, options.parameters()));
        Activity read = options.activity(query).withFlag("quality", true);
        return new Result(jobs.timed(
                options.timeout(),
                cancellation,
                timer -> new Queries(jobs).logged(read, options, timer, job -> new Inspections(job, parsed).named())));
    }

    /** The cell in a named row and in a column from 0. It is empty if the query no longer gives that row. */
    public Optional<CellTrace> trace(String query, String row, int column) {
        Statement.Query parsed = query(Statement.parse(query, options.parameters()));
        return once(job ->
                new Inspections(job, parsed).trace(RowName.parse(row), column).map(cells(job)::of));
    }

    /** The plan of a query or an {@code EXPLAIN}. To analyze is to run it and measure. */
    public QueryPlan plan(String text, boolean analyze) {
        Statement statement = Statement.parse(text, options.parameters());
        Statement.Explain asked = statement instanceof Statement.Explain explain
                ? explain
                : new Statement.Explain(query(statement), false);
        boolean runs = analyze || asked.analyze();
        return once(options.explaining(runs), job -> PlanSteps.of(Queries.explanation(job, asked.query(), runs)));
    }

    /** Says what a source cell should hold. It is refused if the cell or its row has changed since it was seen. */
    public Answered correct(CellTrace.Seen cell, @Nullable String value) {
        return once(job -> cells(job).answer(cell, held -> value));
    }

    /** Says in the same way that a source cell is right. */
    public Answered confirm(CellTrace.Seen cell) {
        return once(job -> cells(job).answer(cell, held -> held));
    }

    private ShownCells cells(Job job) {
        return new ShownCells(job, saving.answering(job));
    }

    private static Statement.Query query(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return query;
        }
        throw invalidArgument("Only a query has rows and a plan. Nothing was changed.");
    }

    private <T> T once(Function<Job, T> work) {
        return once(options, work);
    }

    private <T> T once(SqlOptions how, Function<Job, T> work) {
        try (Deadline deadline = jobs.deadline(how.timeout(), cancellation)) {
            return jobs.withJob(how.forJob(), deadline.cancellation(), work);
        }
    }
}
