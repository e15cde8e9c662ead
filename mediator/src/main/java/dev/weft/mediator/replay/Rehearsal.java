package dev.weft.mediator.replay;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.definition.DefinitionChecks;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.matching.MatchLookup;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Verb;
import java.util.Optional;
import java.util.Set;

/** Checks the lines of a script in turn, each against what those before it would have defined. It saves no step. */
public final class Rehearsal {
    private static final Set<ErrorCode> WHATEVER_THE_TYPES = Set.of(
            ErrorCode.UNKNOWN_SOURCE,
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.UNKNOWN_COLUMN,
            ErrorCode.ALREADY_EXISTS,
            ErrorCode.CANCELLED);

    private final DefinitionChecks checks;
    private final Catalog catalog;
    private InForce state;

    /** Corrections and profiles are not tried, and may give a column the type that a later line needs. */
    private boolean typesMayChange;

    Rehearsal(Jobs jobs, Cancellation cancellation) {
        this.checks = new DefinitionChecks(jobs, cancellation);
        this.catalog = jobs.scope(cancellation).catalog();
        this.state = jobs.history().inForce();
    }

    /** Takes a line whose parameters are filled in. One that fails leaves no trace. */
    void check(Line line) {
        Verb verb = line.verb();
        if (verb.takesSql()) {
            statement(Statement.parse(line.sql()));
        } else if (verb.readsPlaces()) {
            line.call().allArguments().forEach(this::place);
        } else if (verb == Verb.LABEL) {
            MatchLookup.learned(line.call().argument(0), state);
        } else if (verb == Verb.REFRESH) {
            line.call().allArguments().forEach(this::storedView);
        }
        typesMayChange |= verb == Verb.CORRECT || verb == Verb.PROFILE;
    }

    private void storedView(String name) {
        if (state.named(name).filter(Definition::isStored).isEmpty()) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no materialized view " + name + ".");
        }
    }

    private void place(String typed) {
        if (Name.split(typed).size() < 3) {
            catalog.resolveTable(typed);
        } else if (catalog.findTable(Name.split(typed)).isEmpty()) {
            catalog.resolveColumn(typed);
        }
    }

    private void statement(Statement statement) {
        if (isInForce(statement, state)) {
            return;
        }
        try {
            checks.tried(statement, state).ifPresent(change -> state = state.with(change));
        } catch (WeftException e) {
            if (!typesMayChange || WHATEVER_THE_TYPES.contains(e.code())) {
                throw e;
            }
            if (statement instanceof Statement.Create it) {
                state = state.with(Change.creating(
                        new Definition(it.kind(), it.name(), it.body(), Optional.empty(), it.isStored())));
            }
        }
    }

    /** Whether a statement would create just what is there already. */
    public static boolean isInForce(Statement statement, InForce now) {
        return statement instanceof Statement.Create create
                && !create.preview()
                && now.named(create.name())
                        .filter(it -> it.kind() == create.kind()
                                && it.isStored() == create.isStored()
                                && it.body().equals(create.body()))
                        .isPresent();
    }
}
