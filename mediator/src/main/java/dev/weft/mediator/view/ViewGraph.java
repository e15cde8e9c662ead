package dev.weft.mediator.view;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.Watcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** What some views are built from, down to the tables. A materialized view's record answers for it while its sources are down. */
public final class ViewGraph {
    private static final String TABLE = "table";

    private final Shelf shelf;
    private final ViewJob job;
    private final Checker checker;
    private final Map<String, Set<Input>> inputs = new LinkedHashMap<>();
    private final Set<Definition> followed = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /**
     * A view, a declaration or a table.
     *
     * @param state that of a materialized view
     */
    public record Node(String name, String kind, Optional<ViewStanding.State> state) {
        public boolean isTable() {
            return kind.equals(TABLE);
        }
    }

    public ViewGraph(Shelf shelf, ViewJob job, List<Definition> views) {
        this.shelf = shelf;
        this.job = job;
        this.checker = new Checker(shelf, job, job.cancellation());
        views.forEach(this::follow);
    }

    public Node node(Definition definition) {
        return definition.isStored()
                ? new Node(
                        definition.name(),
                        "materialized view",
                        Optional.of(checker.standing(definition, shelf.find(definition, job))
                                .state()))
                : new Node(definition.name(), definition.kind().toString(), Optional.empty());
    }

    /** What a node reads itself, in the order of its text. */
    public List<Node> builtFrom(Node node) {
        List<Node> nodes = new ArrayList<>();
        for (Input input : node.isTable() ? Set.<Input>of() : inputs.getOrDefault(node.name, Set.of())) {
            if (input.kind() == Input.Kind.ROWS) {
                nodes.add(new Node(input.name(), TABLE, Optional.empty()));
            } else if (input.kind() == Input.Kind.DEFINITION) {
                job.inForce().named(input.name()).map(this::node).ifPresent(nodes::add);
            }
        }
        return nodes;
    }

    /** Where the graph is not complete. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    private void follow(Definition view) {
        if (!followed.add(view)) {
            return;
        }
        Optional<Basis> recorded = Optional.of(view)
                .filter(Definition::isStored)
                .flatMap(stored -> shelf.find(stored, job))
                .map(Build::basis);
        if (recorded.filter(new DecidedMarks(job.inForce(), job.config())::allow)
                .isPresent()) {
            add(recorded.orElseThrow());
            return;
        }
        try {
            job.bound(new Statement.Query(view.body(), 0), new Tracing(view));
        } catch (WeftException e) {
            job.cancellation().check();
            recorded.ifPresent(this::add);
            notes.add(view.name()
                    + (recorded.isPresent() ? " is shown as it was built. " : " may read more than is shown. ")
                    + e.getMessage());
        }
    }

    private void add(Basis basis) {
        basis.edges().forEach(this::add);
        basis.upstream().forEach(name -> job.inForce().named(name).ifPresent(this::follow));
    }

    private void add(Edge edge) {
        inputs.computeIfAbsent(edge.reader(), unused -> new LinkedHashSet<>()).add(edge.input());
    }

    private final class Tracing implements Watcher {
        private final Definition view;
        private final StoredReading reading = new StoredReading(shelf, job);

        Tracing(Definition view) {
            this.view = view;
        }

        @Override
        public Optional<RelNode> stored(Definition other, boolean isCleaned, Supplier<RelNode> definition) {
            follow(other);
            return reading.stored(other, false, definition);
        }

        @Override
        public void reads(Optional<Definition> reader, Input input) {
            add(new Edge(reader.orElse(view).name(), input));
        }
    }
}
