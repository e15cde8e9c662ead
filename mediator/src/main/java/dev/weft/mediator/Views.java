package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.sql.Statement;
import java.util.List;
import java.util.Optional;

/** Makes and drops views. A change is tried out before it is saved: no view that worked may stop working. */
final class Views {
    private final Jobs jobs;
    private final History history;
    private final String author;

    Views(Jobs jobs, History history, String author) {
        this.jobs = jobs;
        this.history = history;
        this.author = author;
    }

    Result create(Statement.CreateView view, Cancellation cancellation) {
        Step step = history.save(author, now -> Optional.of(creation(view, now, cancellation)))
                .orElseThrow();
        return Result.done(List.of("Saved the view " + view.name() + " as step " + step.id() + "."));
    }

    Result drop(Statement.DropView view, Cancellation cancellation) {
        return Result.done(List.of(history.save(author, now -> removal(view, now, cancellation))
                .map(step -> "Dropped the view " + view.name() + " as step " + step.id() + ".")
                .orElse("There is no view " + view.name() + ", so nothing changed.")));
    }

    private Change creation(Statement.CreateView view, InForce now, Cancellation cancellation) {
        Optional<String> existing = now.viewNamed(view.name());
        if (existing.isPresent() && !view.orReplace()) {
            throw new WeftException(
                    ErrorCode.ALREADY_EXISTS,
                    "The view " + existing.get() + " already exists. Use CREATE OR REPLACE VIEW to change it.");
        }
        String name = existing.orElse(view.name());
        check(view.sql(), now, cancellation);
        Change change = new Change.CreateView(name, view.sql());
        if (existing.isPresent()) {
            // A query that needs the old view of this name would, once saved, read itself.
            if (failure(view.sql(), now.with(new Change.DropView(name)), cancellation)
                    .isPresent()) {
                throw new WeftException(
                        ErrorCode.INVALID_QUERY,
                        "The view " + name + " would read itself, directly or through other views. Give the new one"
                                + " another name.");
            }
            checkUsers(name, now, now.with(change), cancellation);
        }
        // Reading the view nests one level deeper than its query does.
        check("TABLE " + Dialect.quote(name), now.with(change), cancellation);
        return change;
    }

    private Optional<Change> removal(Statement.DropView view, InForce now, Cancellation cancellation) {
        Optional<String> name = now.viewNamed(view.name());
        if (name.isEmpty() && !view.ifExists()) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no view " + view.name() + "."
                            + Suggestion.didYouMean(view.name(), now.views().keySet()));
        }
        return name.map(stored -> {
            Change change = new Change.DropView(stored);
            checkUsers(stored, now, now.with(change), cancellation);
            return change;
        });
    }

    private void checkUsers(String name, InForce before, InForce after, Cancellation cancellation) {
        before.viewsMentioning(name)
                .forEach((user, sql) -> failure(sql, after, cancellation)
                        .filter(broken -> failure(sql, before, cancellation).isEmpty())
                        .ifPresent(broken -> {
                            throw new WeftException(
                                    ErrorCode.INVALID_QUERY,
                                    "The view " + user + " uses " + name + " and would stop working. Change or drop "
                                            + user + " first."
                                            + (after.views().containsKey(name) ? " " + broken.getMessage() : ""));
                        }));
    }

    /** What is wrong with a query. If that cannot be told, as when a store is down, this throws. */
    private Optional<WeftException> failure(String sql, InForce inForce, Cancellation cancellation) {
        try {
            check(sql, inForce, cancellation);
            return Optional.empty();
        } catch (WeftException e) {
            cancellation.check();
            if (!e.code().isCallersMistake()) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    private void check(String sql, InForce inForce, Cancellation cancellation) {
        try (Job job = jobs.start(inForce, SqlOptions.DEFAULT, cancellation)) {
            job.plan((Statement.Query) Statement.parse(sql));
        }
    }
}
