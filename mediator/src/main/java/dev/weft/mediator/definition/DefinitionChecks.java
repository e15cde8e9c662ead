package dev.weft.mediator.definition;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.sql.Statement;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Tries a change to the definitions against a state of the history: nothing that worked may stop working. It saves nothing. */
public record DefinitionChecks(Jobs jobs, Cancellation cancellation) {
    /** Checks a statement against a state, and gives the change that it would make. Nothing is run or saved. */
    public Optional<Change> tried(Statement statement, InForce now) {
        if (statement instanceof Statement.Create create) {
            return Optional.of(Change.creating(checked(create, now))).filter(change -> !create.preview());
        } else if (statement instanceof Statement.Drop drop) {
            return removal(drop, now);
        }
        plan(statement instanceof Statement.Explain explain ? explain.query() : (Statement.Query) statement, now);
        return Optional.empty();
    }

    public Definition checked(Statement.Create statement, InForce now) {
        Optional<Definition> existing = now.named(statement.name());
        existing.filter(old -> !statement.orReplace() || old.kind() != statement.kind())
                .ifPresent(old -> {
                    throw new WeftException(
                            ErrorCode.ALREADY_EXISTS,
                            StringUtils.capitalize(old.title()) + " already exists. Choose another name"
                                    + (old.kind() == statement.kind()
                                            ? ", or change it with CREATE OR REPLACE."
                                            : "."));
                });
        Definition definition = new Definition(
                statement.kind(),
                existing.map(Definition::name).orElse(statement.name()),
                statement.body(),
                Optional.empty(),
                statement.isStored());
        if (definition.kind() == Definition.Kind.VIEW) {
            checkView(definition, statement.head(), existing.isPresent(), now);
        } else {
            definition = located(definition, statement, now);
        }
        InForce after = now.with(Change.creating(definition));
        if (definition.kind() != Definition.Kind.VIEW) {
            checkAsTyped(definition, statement.declaration(), after);
        }
        check(definition, after);
        if (existing.isPresent()) {
            checkUsers(definition.name(), now, after);
        }
        return definition;
    }

    /** Binds the statement itself, so that a failure names its place in what was typed. */
    private void checkAsTyped(Definition definition, Declaration typed, InForce after) {
        try (Job job = start(after)) {
            job.binder()
                    .with(
                            definition,
                            (saved, binding) -> typed.parts(binding).stream()
                                    .map(part -> typed.bind(part, binding))
                                    .toList());
        }
    }

    private void checkView(Definition view, String head, boolean replaces, InForce now) {
        // With the head, a failure names its place in what was typed.
        Statement.Query query = new Statement.Query(head + view.body(), head.length());
        plan(query, now);
        // A query that needs the old view of this name would, once saved, read itself.
        if (replaces
                && failure(() -> plan(query, now.with(Change.dropping(view)))).isPresent()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "The view " + view.name()
                            + " would read itself, directly or through other views. Give the new one another name.");
        }
    }

    /** A rule's table is looked up once, so that a query on another need not ask its source. */
    private Definition located(Definition definition, Statement.Create statement, InForce now) {
        try (Job job = start(now)) {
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

    Optional<Change> removal(Statement.Drop statement, InForce now) {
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
            checkUsers(definition.name(), now, now.with(change));
            return change;
        });
    }

    private void checkUsers(String name, InForce before, InForce after) {
        for (Definition user : before.mentioning(name)) {
            failure(() -> check(user, after))
                    .filter(broken -> failure(() -> check(user, before)).isEmpty())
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
    private Optional<WeftException> failure(Runnable check) {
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

    void check(Definition definition, InForce inForce) {
        try (Job job = start(inForce)) {
            job.planParts(definition);
        }
    }

    private void plan(Statement.Query query, InForce inForce) {
        try (Job job = start(inForce)) {
            job.plan(query);
        }
    }

    private Job start(InForce state) {
        return jobs.start(state, JobOptions.USUAL, cancellation);
    }
}
