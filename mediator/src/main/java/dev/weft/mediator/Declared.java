package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.catalog.Replanning;
import dev.weft.mediator.definition.DefinitionChecks;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.sql.Statement;
import java.util.List;

/** Single rules, maps, matches and fusions, by their names as {@link Weft#declarations} lists them. */
public final class Declared {
    private final Jobs jobs;
    private final History history;
    private final Cancellation cancellation;

    Declared(Jobs jobs, Cancellation cancellation) {
        this.jobs = jobs;
        this.history = jobs.history();
        this.cancellation = cancellation;
    }

    /**
     * A stretch of the cells that break a rule: {@code row}, {@code column}, {@code value}, {@code outcome} and
     * {@code new_value}, and in each line the {@code total} of them all.
     */
    public Result violations(String rule, int skipped, int most) {
        InForce now = history.inForce();
        if (named(rule, now).kind() != Definition.Kind.RULE) {
            throw invalidArgument(rule + " is no rule, so it has no violations.");
        }
        return violations(rule, now, skipped, most);
    }

    /** The same for a {@code CREATE RULE} statement, as if it had been run. Nothing is saved. */
    public Result violationsIf(String statement, int skipped, int most) {
        if (!(Statement.parse(statement) instanceof Statement.Create create) || create.kind() != Definition.Kind.RULE) {
            throw invalidArgument("Only a CREATE RULE statement has violations.");
        }
        InForce now = history.inForce();
        Change change = Change.creating(new DefinitionChecks(jobs, cancellation).checked(create, now));
        return violations(create.name(), now.with(change), skipped, most);
    }

    private Result violations(String rule, InForce inForce, int skipped, int most) {
        String query = "SELECT \"row\", \"column\", value, outcome, new_value, count(*) OVER () AS total FROM "
                + Dialect.quote(rule) + " ORDER BY length(\"row\"), \"row\", \"column\" LIMIT " + most + " OFFSET "
                + skipped;
        return Replanning.run(() -> {
            try (Job job = jobs.start(inForce, JobOptions.USUAL, cancellation);
                    Rows rows = job.session().run(job.plan(new Statement.Query(query, 0)))) {
                return Result.of(Rows.of(rows.fields(), rows.toList()), List.of());
            }
        });
    }

    /** Runs the {@code DROP} statement for one of any kind. */
    public Result drop(String name) {
        Definition known = named(name, history.inForce());
        return new Result(new Queries(jobs)
                .run(
                        "DROP " + known.kind().name() + " " + Dialect.quote(known.name()),
                        SqlOptions.DEFAULT,
                        cancellation));
    }

    private static Definition named(String name, InForce now) {
        return now.named(name)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_TABLE, "Nothing named " + name + " is in force. It may have been dropped."));
    }
}
