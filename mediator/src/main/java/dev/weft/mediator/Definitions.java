package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.output.Plurals;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Refresher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes and drops views, rules and the other declarations. A change is tried out before it is saved: nothing that worked
 * may stop working.
 */
final class Definitions {
    private final Jobs jobs;
    private final History history;

    Definitions(Jobs jobs, History history) {
        this.jobs = jobs;
        this.history = history;
    }

    Result create(Statement.Create statement, Progress progress, Cancellation cancellation) {
        List<String> built = statement.isStored() ? build(statement, progress, cancellation) : List.of();
        List<String> report = new ArrayList<>();
        Step step = history.save(now -> {
                    report.clear();
                    return Optional.of(creation(statement, now, report, progress, cancellation));
                })
                .orElseThrow();
        String kind = (statement.isStored() ? "materialized " : "") + statement.kind();
        report.add(0, "Saved the " + kind + " " + statement.name() + " as step " + step.id() + ".");
        report.addAll(built);
        if (statement.kind() == Definition.Kind.VIEW && statement.orReplace()) {
            jobs.tidyViews(cancellation);
        }
        return Result.done(report);
    }

    /** The rows come before the step, so that a query that fails on some value saves and replaces nothing. */
    private List<String> build(Statement.Create statement, Progress progress, Cancellation cancellation) {
        InForce now = history.inForce();
        InForce after = now.with(creation(statement, now, new ArrayList<>(), progress, cancellation));
        Refresher refresher = jobs.refresher(after, progress, cancellation);
        long rows =
                refresher.create(after.named(statement.name()).orElseThrow()).rows();
        List<String> report = new ArrayList<>(List.of("It holds " + Plurals.count(rows, "row") + "."));
        report.addAll(refresher.notes());
        return report;
    }

    Result preview(Statement.Create statement, Progress progress, Cancellation cancellation) {
        List<String> report = new ArrayList<>();
        creation(statement, history.inForce(), report, progress, cancellation);
        report.add("This was a preview. Nothing was saved.");
        return new Result(
                Rows.of(
                        List.of(new Field("plan", DataType.TEXT)),
                        report.stream().map(List::of).toList()),
                List.of(),
                true);
    }

    Result drop(Statement.Drop statement, Cancellation cancellation) {
        String title = statement.kind() + " " + statement.name();
        Optional<Step> saved = history.save(now -> removal(statement, now, cancellation));
        jobs.removeUnusedStages(history.inForce());
        jobs.tidyViews(cancellation);
        return Result.done(List.of(saved.map(step -> "Dropped the " + title + " as step " + step.id() + ".")
                .orElse("There is no " + title + ", so nothing changed.")));
    }

    /** Checks a statement against a state, and gives the change that it would make. Nothing is run or saved. */
    Optional<Change> tried(Statement statement, InForce now, Cancellation cancellation) {
        if (statement instanceof Statement.Create create) {
            return Optional.of(Change.creating(checked(create, now, cancellation)))
                    .filter(change -> !create.preview());
        } else if (statement instanceof Statement.Drop drop) {
            return removal(drop, now, cancellation);
        }
        try (Job job = jobs.start(now, SqlOptions.DEFAULT, cancellation)) {
            job.plan(statement instanceof Statement.Explain explain ? explain.query() : (Statement.Query) statement);
        }
        return Optional.empty();
    }

    private Change creation(
            Statement.Create statement,
            InForce now,
            List<String> report,
            Progress progress,
            Cancellation cancellation) {
        Definition definition = checked(statement, now, cancellation);
        Change change = Change.creating(definition);
        if (definition.kind() != Definition.Kind.VIEW) {
            try (Job job = jobs.start(now.with(change), SqlOptions.DEFAULT.withProgress(progress), cancellation)) {
                report.addAll(job.binder()
                        .with(
                                definition,
                                (saved, binding) -> statement.declaration().tryOut(binding)));
            }
        }
        return change;
    }

    Definition checked(Statement.Create statement, InForce now, Cancellation cancellation) {
        Optional<Definition> existing = now.named(statement.name());
        existing.filter(old -> !statement.orReplace() || old.kind() != statement.kind())
                .ifPresent(old -> {
                    throw new WeftException(
                            ErrorCode.ALREADY_EXISTS,
                            StringUtils.capitalize(old.title()) + " already exists. "
                                    + (old.kind() == statement.kind()
                                            ? "Use CREATE OR REPLACE "
                                                    + old.kind().name() + " to change it."
                                            : "Choose another name."));
                });
        Definition definition = new Definition(
                statement.kind(),
                existing.map(Definition::name).orElse(statement.name()),
                statement.body(),
                Optional.empty(),
                statement.isStored());
        if (definition.kind() == Definition.Kind.VIEW) {
            checkView(definition, statement.head(), existing.isPresent(), now, cancellation);
        } else {
            definition = located(definition, statement, now, cancellation);
        }
        InForce after = now.with(Change.creating(definition));
        if (definition.kind() != Definition.Kind.VIEW) {
            checkAsTyped(definition, statement.declaration(), after, cancellation);
        }
        check(definition, after, cancellation);
        if (existing.isPresent()) {
            checkUsers(definition.name(), now, after, cancellation);
        }
        return definition;
    }

    /** Binds the statement itself, so that a failure names its place in what was typed. */
    private void checkAsTyped(Definition definition, Declaration typed, InForce after, Cancellation cancellation) {
        try (Job job = jobs.start(after, SqlOptions.DEFAULT, cancellation)) {
            job.binder()
                    .with(
                            definition,
                            (saved, binding) -> typed.parts(binding).stream()
                                    .map(part -> typed.bind(part, binding))
                                    .toList());
        }
    }

    private void checkView(Definition view, String head, boolean replaces, InForce now, Cancellation cancellation) {
        // With the head, a failure names its place in what was typed.
        Statement.Query query = new Statement.Query(head + view.body(), head.length());
        plan(query, now, cancellation);
        // A query that needs the old view of this name would, once saved, read itself.
        if (replaces
                && failure(() -> plan(query, now.with(Change.dropping(view)), cancellation), cancellation)
                        .isPresent()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "The view " + view.name()
                            + " would read itself, directly or through other views. Give the new one another name.");
        }
    }

    /** A rule's table is looked up once, so that a query on another need not ask its source. */
    private Definition located(
            Definition definition, Statement.Create statement, InForce now, Cancellation cancellation) {
        try (Job job = jobs.start(now, SqlOptions.DEFAULT, cancellation)) {
            if (job.catalog().sourceNames().stream().anyMatch(definition.name()::equalsIgnoreCase)) {
                throw new WeftException(
                        ErrorCode.ALREADY_EXISTS, definition.name() + " is the name of a source. Choose another.");
            }
            return new Definition(
                    definition.kind(),
                    definition.name(),
                    definition.body(),
                    job.binder()
                            .with(
                                    definition,
                                    (saved, binding) -> statement.declaration().table(binding)));
        }
    }

    private Optional<Change> removal(Statement.Drop statement, InForce now, Cancellation cancellation) {
        Optional<Definition> found = now.named(statement.name()).filter(it -> it.kind() == statement.kind());
        if (found.isEmpty() && !statement.ifExists()) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no " + statement.kind() + " " + statement.name() + "."
                            + Suggestion.didYouMean(
                                    statement.name(),
                                    now.all(statement.kind()).stream()
                                            .map(Definition::name)
                                            .toList()));
        }
        return found.map(definition -> {
            Change change = Change.dropping(definition);
            checkUsers(definition.name(), now, now.with(change), cancellation);
            return change;
        });
    }

    private void checkUsers(String name, InForce before, InForce after, Cancellation cancellation) {
        for (Definition user : before.mentioning(name)) {
            failure(() -> check(user, after, cancellation), cancellation)
                    .filter(broken -> failure(() -> check(user, before, cancellation), cancellation)
                            .isEmpty())
                    .ifPresent(broken -> {
                        throw new WeftException(ErrorCode.INVALID_QUERY, wouldBreak(user, name, after, broken));
                    });
        }
    }

    /** Why a change to something of this name is refused. */
    static String wouldBreak(Definition user, String name, InForce after, WeftException broken) {
        return StringUtils.capitalize(user.title()) + " uses " + name
                + " and would stop working. Change or drop " + user.name() + " first."
                + (after.named(name).isPresent() ? " " + broken.getMessage() : "");
    }

    /** What a check finds wrong. If that cannot be told, as when a store is down, this throws. */
    private static Optional<WeftException> failure(Runnable check, Cancellation cancellation) {
        try {
            check.run();
            return Optional.empty();
        } catch (WeftException e) {
            cancellation.check();
            if (!e.code().isCallersMistake()) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    void check(Definition definition, InForce inForce, Cancellation cancellation) {
        try (Job job = jobs.start(inForce, SqlOptions.DEFAULT, cancellation)) {
            job.planParts(definition);
        }
    }

    private void plan(Statement.Query query, InForce inForce, Cancellation cancellation) {
        try (Job job = jobs.start(inForce, SqlOptions.DEFAULT, cancellation)) {
            job.plan(query);
        }
    }
}
