package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Replanning;
import dev.weft.mediator.federation.Explanation;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/** A statement's way from text to rows. */
final class Queries {
    private final Jobs jobs;
    private final History history;
    private final Definitions definitions;

    Queries(Jobs jobs, History history, Definitions definitions) {
        this.jobs = jobs;
        this.history = history;
        this.definitions = definitions;
    }

    Result run(String text, SqlOptions options, Cancellation cancellation) {
        return timed(
                options, cancellation, timer -> run(Statement.parse(text, options.parameters()), text, options, timer));
    }

    /** As {@link #run}, with the quality of each cell if the statement is a query that is run. */
    Result quality(String text, SqlOptions options, Cancellation cancellation) {
        return timed(options, cancellation, timer -> {
            Statement statement = Statement.parse(text, options.parameters());
            return statement instanceof Statement.Query query && !options.explain()
                    ? inJob(
                            options,
                            timer,
                            job -> logged(
                                    job,
                                    options.activity(text).withFlag("quality", true),
                                    inspect(job, query).marked()))
                    : run(statement, text, options, timer);
        });
    }

    Result why(String text, long row, String column, SqlOptions options, Cancellation cancellation) {
        return timed(options, cancellation, timer -> {
            if (!(Statement.parse(text, options.parameters()) instanceof Statement.Query query) || options.explain()) {
                throw new WeftException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Only a query that is run has cells with sources. Nothing was changed.");
            }
            return inJob(
                    options,
                    timer,
                    job -> logged(
                            job,
                            options.activity(text).withAll("why", List.of(row, column)),
                            inspect(job, query).why(row, column)));
        });
    }

    static Inspections inspect(Job job, Statement.Query query) {
        return new Inspections(job, job.typedPlan(query));
    }

    /** A query is logged once it has begun to answer, so that one that fails is no part of a workflow. */
    Result logged(Job job, Activity read, Result answer) {
        jobs.log(job, read);
        return answer;
    }

    /** Does some work within the time that a statement may take. */
    Result timed(SqlOptions options, Cancellation cancellation, Function<Cancellation, Result> work) {
        Deadline deadline = jobs.deadline(options, cancellation);
        try {
            return work.apply(deadline.cancellation()).closing(deadline::close);
        } catch (StackOverflowError e) {
            deadline.close();
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED, "The statement, with its views written out, nests too deeply.", e);
        } catch (RuntimeException | Error e) {
            deadline.close();
            throw e;
        }
    }

    private Result run(Statement statement, String text, SqlOptions options, Cancellation cancellation) {
        if (statement instanceof Statement.Explain explain) {
            return inJob(
                    options.explaining(explain.analyze()),
                    cancellation,
                    job -> explain(job, explain.query(), explain.analyze() || options.analyze()));
        }
        if (statement instanceof Statement.Query query) {
            return inJob(
                    options,
                    cancellation,
                    job -> options.explain()
                            ? explain(job, query, options.analyze())
                            : logged(job, options.activity(text), answer(job, query)));
        }
        if (statement instanceof Statement.Create create
                && create.kind() != Definition.Kind.VIEW
                && (create.preview() || options.explain())) {
            return definitions.preview(create, options.progress(), cancellation);
        }
        if (options.explain() || (statement instanceof Statement.Create view && view.preview())) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Only a query, or a statement that declares cleaning, can be explained. Nothing was changed.");
        }
        return statement instanceof Statement.Create create
                ? definitions.create(create, options.progress(), cancellation)
                : definitions.drop((Statement.Drop) statement, cancellation);
    }

    private Result answer(Job job, Statement.Query query) {
        Quality quality = job.quality();
        StoredReads stored = new StoredReads(jobs, job);
        RelNode plan = quality.rewrite(job.session(), stored.plan(query));
        return stored.noted(StartedRows.start(LocatedRows.run(job.session(), plan, quality), job));
    }

    Explanation explanation(Job job, Statement.Query query, boolean analyze) {
        RelNode plan = job.quality().rewrite(job.session(), new StoredReads(jobs, job).plan(query));
        return analyze ? job.session().analyze(plan) : job.session().explain(plan);
    }

    private Result explain(Job job, Statement.Query query, boolean analyze) {
        String text = explanation(job, query, analyze).text();
        List<List<String>> lines = text.lines().map(List::of).toList();
        Rows rows = Rows.of(List.of(new Field("plan", DataType.TEXT)), lines);
        return new Result(StartedRows.start(rows, job), List.of(), true);
    }

    Result errors(String typed, int limit, Cancellation cancellation) {
        return inJob(SqlOptions.DEFAULT, cancellation, job -> {
            TableName table = job.catalog().resolveTable(typed);
            Quality quality = job.quality();
            RelNode plan = quality.errors(job.session(), table, limit);
            jobs.log(
                    job,
                    Activity.of("errors", typed)
                            .withAny("limit", Optional.of(limit).filter(most -> most < Integer.MAX_VALUE)));
            return new Result(StartedRows.start(job.session().run(plan), job), job.notes());
        });
    }

    <T> T inJob(SqlOptions options, Cancellation cancellation, Function<Job, T> work) {
        return Replanning.run(() -> {
            Job job = jobs.start(history.inForce(), options, cancellation);
            try {
                return work.apply(job);
            } catch (RuntimeException | Error e) {
                job.close();
                throw e;
            }
        });
    }
}
