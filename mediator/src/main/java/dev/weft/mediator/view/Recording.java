package dev.weft.mediator.view;

import dev.weft.adapters.data.TableName;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.sql.Input.Kind;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.Watcher;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Binds one view's definition, and marks each input when the binder first meets it, which is before it is read. */
final class Recording implements Watcher {
    private static final List<Kind> OF_EVERY_TABLE = List.of(Kind.SETTINGS, Kind.COLUMNS, Kind.CORRECTIONS, Kind.RULES);

    private final Definition view;
    private final ViewJob job;
    private final InputMarks marks;
    private final StoredReading reading;
    private final Consumer<Definition> beforeReading;
    private final Map<Input, String> marked = new LinkedHashMap<>();
    private final Set<Edge> edges = new LinkedHashSet<>();

    /** {@code beforeReading} hears of each other materialized view before its rows are looked for. */
    Recording(Definition view, Shelf shelf, ViewJob job, Consumer<Definition> beforeReading) {
        this.view = view;
        this.job = job;
        this.marks = new InputMarks(job);
        this.reading = new StoredReading(shelf, job);
        this.beforeReading = beforeReading;
    }

    /** The definition as it would be run. */
    RelNode plan() {
        RelNode bound = job.bound(new Statement.Query(view.body(), 0), this);
        RelNode written = job.writtenOut(bound);
        RelNode plan = job.quality().rewrite(job.session(), written);
        mark(Input.of(view));
        if (!written.equals(bound)) {
            mark(Input.of(Kind.TYPES));
        }
        job.typed().types().compared().stream().sorted().forEach(table -> mark(Input.of(Kind.COLUMN_TYPES, table)));
        // These marks are from versions that the job took before it scored.
        job.quality().scored().stream().sorted().forEach(this::markScores);
        return plan;
    }

    Basis basis() {
        return new Basis(
                Basis.METHOD,
                job.inForce().step(),
                marked.entrySet().stream()
                        .map(entry -> new Basis.Marked(entry.getKey(), entry.getValue()))
                        .toList(),
                List.copyOf(edges));
    }

    @Override
    public Optional<RelNode> stored(Definition other, boolean isCleaned, Supplier<RelNode> definition) {
        if (isCleaned) {
            return Optional.empty();
        }
        beforeReading.accept(other);
        reading.build(other).ifPresent(build -> {
            marked.put(
                    new Input(Kind.STORED, other.name(), null), build.snapshot().version());
            build.basis().of(Kind.SELECTION).forEach(inherited -> mark(inherited.input()));
        });
        return reading.stored(other, false, definition);
    }

    @Override
    public void reads(Optional<Definition> reader, Input input) {
        edges.add(new Edge(reader.orElse(view).name(), input));
        if (input.kind() == Kind.SCORES) {
            markScores(input.requireTable());
        }
        mark(input);
        if (input.kind() == Kind.ROWS) {
            mark(new Input(Kind.SELECTION, input.requireTable().source(), null));
            OF_EVERY_TABLE.forEach(kind -> mark(Input.of(kind, input.requireTable())));
        }
        if (reader.filter(it -> it.kind() != Definition.Kind.VIEW).isPresent()) {
            mark(Input.of(Kind.TYPES));
        }
    }

    private void markScores(TableName table) {
        mark(Input.of(Kind.ANSWERS, table));
        mark(Input.of(Kind.SCORES, table));
    }

    private void mark(Input input) {
        marked.computeIfAbsent(input, marks::of);
    }
}
