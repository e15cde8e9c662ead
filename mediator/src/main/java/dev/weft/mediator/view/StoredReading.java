package dev.weft.mediator.view;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Watcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Gives one query the stored rows of the materialized views that it reads, and says afterwards what those are worth. */
public final class StoredReading implements Watcher {
    private final Shelf shelf;
    private final ViewJob job;
    private final Map<Definition, Optional<Build>> builds = new LinkedHashMap<>();
    private final Set<Definition> read = new LinkedHashSet<>();
    private final Set<Definition> traced = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    public StoredReading(Shelf shelf, ViewJob job) {
        this.shelf = shelf;
        this.job = job;
    }

    @Override
    public Optional<RelNode> stored(Definition view, boolean isCleaned, Supplier<RelNode> definition) {
        if (job.readings().isRaw()) {
            return computed(view, "its stored rows have the corrections and rules in them");
        } else if (isCleaned) {
            return computed(view, "WITH CLEANING repairs the source cells");
        }
        return build(view)
                .map(build -> leaf(view, build, definition))
                .or(() -> computed(
                        view,
                        found(view).isPresent()
                                ? "its stored rows may hold what weft.yaml now hides; `weft view refresh` renews them"
                                : "it is not built; `weft view refresh` builds it"));
    }

    @Override
    public Watcher forColumns() {
        return new StoredReading(shelf, job);
    }

    /** The build that may be read, which is the same wherever the query names the view. */
    public Optional<Build> build(Definition view) {
        return found(view).filter(build -> !new DecidedMarks(job.inForce(), job.config()).conceal(build.basis()));
    }

    private Optional<Build> found(Definition view) {
        return builds.computeIfAbsent(view, unused -> shelf.find(view, job));
    }

    /** Whether a plan that was bound so far may use stored rows. */
    public boolean hasFound() {
        return builds.values().stream().anyMatch(Optional::isPresent);
    }

    /** Whether any stored rows were used so far. */
    public boolean hasRead() {
        return !read.isEmpty();
    }

    /** Which views were not read from their stored rows, and why. */
    public List<String> notesOnComputed() {
        List<String> all = new ArrayList<>(notes);
        traced.stream()
                .filter(view -> !read.contains(view))
                .forEach(view -> all.add(Watcher.computed(view, "this needs the source cells behind its rows")));
        return all;
    }

    /** Which of the stored rows that were used may be out of date. */
    public List<String> notesOnRead(Checker checker) {
        return read.stream()
                .flatMap(view -> checker.standing(view, build(view)).note(view.name()).stream())
                .toList();
    }

    private Optional<RelNode> computed(Definition view, String because) {
        notes.add(Watcher.computed(view, because));
        return Optional.empty();
    }

    private RelNode leaf(Definition view, Build build, Supplier<RelNode> definition) {
        RelNode scan = build.snapshot().scan(job.session());
        Supplier<RelNode> traceable = () -> {
            RelNode live = job.writtenOut(definition.get());
            if (!Types.fields(live.getRowType()).equals(Types.fields(scan.getRowType()))) {
                throw new WeftException(
                        ErrorCode.INVALID_QUERY,
                        "This needs the source cells behind the materialized view " + view.name()
                                + ", whose columns have changed since it was built. Run `weft view refresh` first.");
            }
            traced.add(view);
            return live;
        };
        return new StoredViewScan(view.name(), build.snapshot(), scan, traceable, () -> read.add(view));
    }
}
