package dev.weft.mediator.view;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Replanning;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.view.delta.InputChange;
import dev.weft.mediator.view.delta.Outcome;
import dev.weft.mediator.view.delta.Refresh;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/**
 * One run over materialized views. A view is refreshed after those that it reads, as the binder comes upon them, so the
 * order is right through any plain views, rules and other declarations.
 */
public final class Refresher {
    private final Shelf shelf;
    private final Supplier<? extends ViewJob> jobs;
    private final Progress progress;
    private final Cancellation cancellation;
    private final Map<String, Refreshed> done = new LinkedHashMap<>();
    private final Set<String> open = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<ReviewOffer> offers = new ArrayList<>();
    private List<Definition> asked = List.of();
    private boolean full;

    /** All the jobs must see the same step. */
    public Refresher(Shelf shelf, Supplier<? extends ViewJob> jobs, Progress progress, Cancellation cancellation) {
        this.shelf = shelf;
        this.jobs = jobs;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /**
     * Refreshes these views and those that they read. One that fails stops only those that need it.
     *
     * @param rebuild whether to compute all rows of these views anew
     * @return in the order in which they were finished
     */
    public List<Refreshed> refresh(List<Definition> views, boolean rebuild) {
        asked = views;
        full = rebuild;
        views.forEach(this::refresh);
        report();
        return List.copyOf(done.values());
    }

    /** Stores a view that is being created, from the other views as they are. It throws what fails. */
    public Refreshed.Done create(Definition view) {
        progress.update("Building " + view.name(), 0, 1);
        Refreshed.Done built = attempt(view, this::warnOf);
        progress.update("Building " + view.name(), 1, 1);
        return built;
    }

    /** What the user should know about the tables that were read. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The views whose new review is costly. The notes name them too. */
    public List<ReviewOffer> offers() {
        return List.copyOf(offers);
    }

    private Refreshed refresh(Definition view) {
        Refreshed result = done.get(view.name());
        if (result != null) {
            return result;
        }
        if (!open.add(view.name())) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "The view " + view.name() + " would be made from itself.");
        }
        report();
        try {
            result = attempt(view, this::require);
        } catch (WeftException e) {
            cancellation.check();
            result = new Refreshed.Failed(view.name(), e);
        }
        open.remove(view.name());
        done.put(view.name(), result);
        return result;
    }

    private void require(Definition upstream) {
        if (refresh(upstream) instanceof Refreshed.Failed failed) {
            throw new WeftException(
                    failed.failure().code(), "It reads " + upstream.name() + ", which could not be refreshed.");
        }
    }

    private void warnOf(Definition upstream) {
        try (ViewJob job = jobs.get()) {
            Optional<Build> build = shelf.find(upstream, job);
            if (build.isPresent()) {
                new Checker(shelf, job, cancellation)
                        .standing(upstream, build)
                        .note(upstream.name())
                        .ifPresent(notes::add);
            }
        }
    }

    private void report() {
        long finished =
                asked.stream().filter(view -> done.containsKey(view.name())).count();
        progress.update("Refreshing views", finished, asked.size());
    }

    private Refreshed.Done attempt(Definition view, Consumer<Definition> upstream) {
        return Replanning.run(() -> {
            try (ViewJob job = jobs.get()) {
                return step(view, job, upstream);
            }
        });
    }

    private Refreshed.Done step(Definition view, ViewJob job, Consumer<Definition> upstream) {
        Optional<Build> build = shelf.find(view, job);
        build.map(Build::basis).filter(new DecidedMarks(job.inForce(), job.config())::allow).stream()
                .flatMap(basis -> basis.upstream().stream())
                .forEach(name -> job.inForce().named(name).ifPresent(upstream));
        ViewStanding before = new Checker(shelf, job, cancellation).standing(view, build);
        boolean rebuild = full && asked.contains(view);
        if (before.state() == ViewStanding.State.FRESH && !rebuild) {
            return new Refreshed.Done(
                    view.name(),
                    before,
                    new Outcome.Unchanged(),
                    build.orElseThrow().snapshot().rows());
        }
        Instant start = Instant.now();
        Outcome outcome = write(view, job, upstream, rebuild);
        Build written = shelf.find(view, job)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.WRITE_FAILED, "The rows of " + view.name() + " were deleted as they were stored."));
        written.checkedAt(start);
        build.flatMap(earlier -> new NewReview(view, job).offer(earlier, written, outcome))
                .ifPresent(offer -> {
                    offers.add(offer);
                    notes.add(offer.note());
                });
        return new Refreshed.Done(
                view.name(), before, outcome, written.snapshot().rows());
    }

    private Outcome write(Definition view, ViewJob job, Consumer<Definition> upstream, boolean rebuild) {
        Recording recording = new Recording(view, shelf, job, upstream);
        RelNode plan = recording.plan();
        Basis basis = recording.basis();
        Set<TableName> ruled = job.inForce().definitions().stream()
                .flatMap(rule -> rule.table().stream())
                .collect(Collectors.toSet());
        Refresh refresh = new Refresh(shelf.forWriting(view, job), job.session(), plan, basis.json(), cancellation);
        Outcome outcome = rebuild
                ? refresh.rebuild("a full refresh was asked for")
                : refresh.run(present -> Basis.of(present)
                        .map(earlier -> basis.changesSince(earlier, ruled))
                        .orElse(table -> InputChange.UNKNOWN));
        notes.addAll(job.notes());
        return outcome;
    }
}
