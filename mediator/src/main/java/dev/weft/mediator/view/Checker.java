package dev.weft.mediator.view;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.view.ViewStanding.State;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Holds the marks of builds against the present ones. It binds nothing: what a view reads is decided by what it has read,
 * so if all of that is the same, it would read nothing else.
 */
public final class Checker {
    private final Shelf shelf;
    private final ViewJob job;
    private final Cancellation caller;
    private final InputMarks marks;
    private final DecidedMarks decided;
    private final Instant start = Instant.now();
    private final Map<String, ViewStanding> known = new HashMap<>();
    private final Map<Input, WeftException> failures = new HashMap<>();
    private final Map<String, WeftException> unreachable = new HashMap<>();

    /** The job may be given less time than the caller has. What it does not get to is then unchecked. */
    public Checker(Shelf shelf, ViewJob job, Cancellation caller) {
        this.shelf = shelf;
        this.job = job;
        this.caller = caller;
        this.marks = new InputMarks(job);
        this.decided = new DecidedMarks(job.inForce(), job.config());
    }

    public ViewStanding standing(Definition view, Optional<Build> build) {
        ViewStanding standing = known.get(view.name());
        if (standing == null) {
            standing = build.map(it -> new Check(it).run()).orElse(ViewStanding.NOT_BUILT);
            known.put(view.name(), standing);
        }
        return standing;
    }

    private final class Check {
        private final Build build;
        private final Set<String> changes = new LinkedHashSet<>();
        private final Set<String> doubts = new LinkedHashSet<>();

        /** Tables of which enough is known. To describe one that changed might take a scan. */
        private final Set<TableName> settled = new HashSet<>();

        /** Under other definitions the view may no longer read those that it did, and they may read it. */
        private final boolean isSameGraph;

        Check(Build build) {
            this.build = build;
            this.isSameGraph = decided.allow(build.basis());
        }

        ViewStanding run() {
            for (Basis.Marked then : build.basis().marked()) {
                Input input = then.input();
                if (input.kind() == Input.Kind.STORED) {
                    upstream(then);
                } else if (!isSkipped(input)) {
                    compare(then);
                }
            }
            if (changes.isEmpty() && doubts.isEmpty()) {
                build.checkedAt(start);
                return new ViewStanding(State.FRESH, List.of(), Optional.of(start));
            }
            return new ViewStanding(
                    changes.isEmpty() ? State.UNCHECKED : State.STALE,
                    List.copyOf(changes.isEmpty() ? doubts : changes),
                    Optional.of(build.checked()));
        }

        private boolean isSkipped(Input input) {
            return switch (input.kind()) {
                case COLUMNS -> settled.contains(input.table());
                case SCORES, LINKS -> !changes.isEmpty() || settled.contains(input.table());
                case SETTINGS -> failures.containsKey(Input.of(Input.Kind.ROWS, input.requireTable()));
                case ANSWERS -> changes.contains(changed(Input.of(Input.Kind.CORRECTIONS, input.requireTable())));
                default -> false;
            };
        }

        private void compare(Basis.Marked then) {
            Input input = then.input();
            Optional<String> now = mark(input);
            WeftException failure = failures.get(input);
            if (failure != null) {
                (StaleReasons.isGone(failure) ? changes : doubts).add(StaleReasons.failed(input, failure));
            } else if (input.kind() == Input.Kind.TIME || input.kind() == Input.Kind.RANDOM) {
                changes.add(changed(input));
            } else if (now.equals(Optional.of(InputMarks.UNKNOWN))
                    || then.mark().equals(InputMarks.UNKNOWN)) {
                doubts.add(StaleReasons.unknown(input, job.inForce()));
            } else if (now.equals(Optional.of(then.mark()))) {
                return;
            } else {
                changes.add(changed(input));
            }
            if (input.kind() == Input.Kind.ROWS) {
                settled.add(input.requireTable());
            }
        }

        private void upstream(Basis.Marked then) {
            Optional<Definition> view =
                    job.inForce().named(then.input().name()).filter(it -> isSameGraph && it.isStored());
            if (view.isEmpty()) {
                return;
            }
            Optional<Build> read = shelf.find(view.get(), job);
            ViewStanding standing = standing(view.get(), read);
            if (read.filter(it -> !it.snapshot().version().equals(then.mark())).isPresent()) {
                changes.add(changed(then.input()));
            }
            if (standing.state() != State.FRESH) {
                (standing.state() == State.UNCHECKED ? doubts : changes)
                        .add("it reads " + view.get().name() + ", which is " + standing.state());
            }
        }

        private String changed(Input input) {
            return StaleReasons.changed(input, job.inForce());
        }
    }

    /** A source that does not answer is not waited for again. */
    private Optional<String> mark(Input input) {
        if (input.kind() == Input.Kind.ROWS) {
            Optional.ofNullable(unreachable.get(input.requireTable().source()))
                    .ifPresent(failure -> failures.put(input, failure));
        }
        try {
            return failures.containsKey(input) ? Optional.empty() : Optional.of(marks.of(input));
        } catch (WeftException e) {
            caller.check();
            if (input.kind() == Input.Kind.ROWS && e.code() == ErrorCode.SOURCE_UNREACHABLE) {
                unreachable.put(input.requireTable().source(), e);
            }
            failures.put(input, e);
            return Optional.empty();
        }
    }
}
