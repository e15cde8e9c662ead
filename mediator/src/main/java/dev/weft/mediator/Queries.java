package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.definition.Definitions;
import dev.weft.mediator.federation.Explanation;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.inspect.Inspections;
import dev.weft.mediator.job.Deadline;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.job.LocatedRows;
import dev.weft.mediator.job.StartedRows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.view.StoredReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * A statement's way from text to rows. Read from the top: {@link #run} parses it, {@link #plan} rewrites it step by
 * step, and {@link #rows} hands that plan to the job's {@link dev.weft.mediator.federation.Session}, which lowers the cleaning
 * operators, optimises, cuts the plan into fragments, fetches those from the stores and has the engine finish.
 */
record Queries(Jobs jobs) {
    /** A source that is silent, or needs a long scan to tell its version, must not take away what storing gained. */
    private static final Duration LONGEST_CHECK = Duration.ofSeconds(2);

    Answer run(String text, SqlOptions options, Cancellation cancellation) {
        return jobs.timed(
                options.timeout(),
                cancellation,
                timer -> run(Statement.parse(text, options.parameters()), text, options, timer));
    }

    private Answer run(Statement statement, String text, SqlOptions options, Cancellation cancellation) {
        if (statement instanceof Statement.Explain explain) {
            return explained(explain.query(), options.explaining(explain.analyze()), cancellation);
        }
        if (statement instanceof Statement.Query query) {
            return options.explain()
                    ? explained(query, options, cancellation)
                    : logged(options.activity(text), options, cancellation, job -> rows(job, query));
        }
        return new Definitions(jobs).run(statement, options.explain(), options.progress(), cancellation);
    }

    /** Binds the names, and then writes out Weft's own functions until only plain algebra and cleaning are left. */
    static RelNode plan(Job job, Statement.Query query, StoredReading stored) {
        RelNode bound = job.bound(query, stored);
        RelNode measured = job.measured(bound);
        RelNode typed = job.typed().rewrite(measured);
        return job.traced(typed);
    }

    private Answer rows(Job job, Statement.Query query) {
        StoredReading stored = job.storedReading();
        RelNode plan = plan(job, query, stored);
        Rows rows = StartedRows.start(LocatedRows.run(job, plan), job);
        try {
            return new Answer(rows, notes(job, stored));
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    /** The job's notes, and those on materialized views that were computed, or read and may be out of date. */
    private List<String> notes(Job job, StoredReading stored) {
        List<String> notes = new ArrayList<>(job.notes());
        notes.addAll(stored.notesOnComputed());
        if (stored.hasRead()) {
            try (Deadline limit = new Deadline(LONGEST_CHECK, job.cancellation());
                    Job check = jobs.start(job.inForce(), JobOptions.USUAL, limit.cancellation())) {
                notes.addAll(stored.notesOnRead(new Checker(job.shelf(), check, job.cancellation())));
            }
        }
        return notes;
    }

    /** A query is logged once it has begun to answer, so that one that fails is no part of a workflow. */
    Answer logged(Activity read, SqlOptions options, Cancellation cancellation, Function<Job, Answer> work) {
        return jobs.inJob(options.forJob(), cancellation, job -> {
            Answer answer = work.apply(job);
            jobs.log(job, read);
            return answer;
        });
    }

    static Explanation explanation(Job job, Statement.Query query, boolean analyze) {
        RelNode plan = plan(job, query, job.storedReading());
        return analyze ? job.session().analyze(plan) : job.session().explain(plan);
    }

    private Answer explained(Statement.Query query, SqlOptions options, Cancellation cancellation) {
        return jobs.inJob(options.forJob(), cancellation, job -> {
            List<List<String>> lines = explanation(job, query, options.analyze())
                    .text()
                    .lines()
                    .map(List::of)
                    .toList();
            Rows rows = Rows.of(Field.texts("plan"), lines);
            return new Answer(StartedRows.start(rows, job), List.of()).as(Answer.Shape.LINES);
        });
    }

    /** As {@link #run}, with the quality of each cell if the statement is a query that is run. */
    Answer quality(String text, SqlOptions options, Cancellation cancellation) {
        return jobs.timed(options.timeout(), cancellation, timer -> {
            Statement statement = Statement.parse(text, options.parameters());
            return statement instanceof Statement.Query query && !options.explain()
                    ? logged(
                            options.activity(text).withFlag("quality", true),
                            options,
                            timer,
                            job -> new Inspections(job, query).marked())
                    : run(statement, text, options, timer);
        });
    }

    Answer why(String text, long row, String column, SqlOptions options, Cancellation cancellation) {
        return jobs.timed(options.timeout(), cancellation, timer -> {
            if (!(Statement.parse(text, options.parameters()) instanceof Statement.Query query) || options.explain()) {
                throw invalidArgument("Only a query that is run has cells with sources. Nothing was changed.");
            }
            return logged(
                    options.activity(text).withAll("why", List.of(row, column)),
                    options,
                    timer,
                    job -> new Inspections(job, query).why(row, column));
        });
    }
}
