package dev.weft.mediator.definition;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Refresher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes and drops views, rules and the other declarations, each once {@link DefinitionChecks} has passed it. */
public final class Definitions {
    private final Jobs jobs;
    private final History history;

    /** A materialized view whose rows are stored. Its change needs no new check while the history is still at that step. */
    private record Built(long step, Change change, List<String> report) {}

    public Definitions(Jobs jobs) {
        this.jobs = jobs;
        this.history = jobs.history();
    }

    /** Runs a {@code CREATE} or {@code DROP}. To explain a declaration is to preview it. */
    public Answer run(Statement statement, boolean explains, Progress progress, Cancellation cancellation) {
        if (statement instanceof Statement.Create create
                && create.kind() != Definition.Kind.VIEW
                && (create.preview() || explains)) {
            return preview(create, progress, cancellation);
        }
        if (explains || (statement instanceof Statement.Create view && view.preview())) {
            throw invalidArgument(
                    "Only a query, or a statement that declares cleaning, can be explained. Nothing was changed.");
        }
        return statement instanceof Statement.Create create
                ? create(create, progress, cancellation)
                : drop((Statement.Drop) statement, cancellation);
    }

    private Answer create(Statement.Create statement, Progress progress, Cancellation cancellation) {
        Optional<Built> built =
                statement.isStored() ? Optional.of(build(statement, progress, cancellation)) : Optional.empty();
        List<String> report = new ArrayList<>();
        Step step = history.save(now -> {
                    report.clear();
                    return built.filter(it -> it.step() == now.step())
                            .map(Built::change)
                            .or(() -> Optional.of(creation(statement, now, report, progress, cancellation)));
                })
                .orElseThrow();
        String kind = (statement.isStored() ? "materialized " : "") + statement.kind();
        report.add(0, "Saved the " + kind + " " + statement.name() + " as step " + step.id() + ".");
        built.ifPresent(it -> report.addAll(it.report()));
        if (statement.kind() == Definition.Kind.VIEW && statement.orReplace()) {
            jobs.tidyViews(cancellation);
        }
        return Answer.done(report);
    }

    /** The rows come before the step, so that a query that fails on some value saves and replaces nothing. */
    private Built build(Statement.Create statement, Progress progress, Cancellation cancellation) {
        InForce now = history.inForce();
        Change change = Change.creating(new DefinitionChecks(jobs, cancellation).checked(statement, now));
        InForce after = now.with(change);
        Refresher refresher = jobs.refresher(after, progress, cancellation);
        long rows =
                refresher.create(after.named(statement.name()).orElseThrow()).rows();
        List<String> report = new ArrayList<>(List.of("It holds " + Plurals.count(rows, "row") + "."));
        report.addAll(refresher.notes());
        return new Built(now.step(), change, report);
    }

    private Answer preview(Statement.Create statement, Progress progress, Cancellation cancellation) {
        List<String> report = new ArrayList<>();
        creation(statement, history.inForce(), report, progress, cancellation);
        report.add("This was a preview. Nothing was saved.");
        return new Answer(
                        Rows.of(
                                Field.texts("plan"),
                                report.stream().map(List::of).toList()),
                        List.of())
                .as(Answer.Shape.LINES);
    }

    private Answer drop(Statement.Drop statement, Cancellation cancellation) {
        String title = statement.kind() + " " + statement.name();
        Optional<Step> saved = history.save(now -> new DefinitionChecks(jobs, cancellation).removal(statement, now));
        jobs.removeUnusedStages(history.inForce());
        jobs.tidyViews(cancellation);
        return Answer.done(List.of(saved.map(step -> "Dropped the " + title + " as step " + step.id() + ".")
                .orElse("There is no " + title + ", so nothing changed.")));
    }

    private Change creation(
            Statement.Create statement,
            InForce now,
            List<String> report,
            Progress progress,
            Cancellation cancellation) {
        Definition definition = new DefinitionChecks(jobs, cancellation).checked(statement, now);
        Change change = Change.creating(definition);
        if (definition.kind() != Definition.Kind.VIEW) {
            try (Job job = jobs.start(now.with(change), JobOptions.reporting(progress), cancellation)) {
                report.addAll(job.binder()
                        .with(
                                definition,
                                (saved, binding) -> statement.declaration().tryOut(binding)));
            }
        }
        return change;
    }
}
