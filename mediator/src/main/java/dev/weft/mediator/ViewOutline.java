package dev.weft.mediator;

import dev.weft.mediator.history.Definition;
import dev.weft.mediator.view.Build;
import dev.weft.mediator.view.ViewGraph;
import dev.weft.mediator.view.ViewStanding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A view, and all that it is built from.
 *
 * @param stored empty unless it is materialized
 */
public record ViewOutline(String name, String sql, Optional<Stored> stored, List<Part> builtFrom) {
    /**
     * How a materialized view stands.
     *
     * @param state as {@link Views#list} names it
     * @param why "" if it is fresh
     */
    public record Stored(String state, String why, Optional<Long> rows, Optional<Instant> lastFresh) {
        static Stored of(Optional<Build> build, ViewStanding standing) {
            return new Stored(
                    standing.state().toString(),
                    standing.why(),
                    build.map(it -> it.snapshot().rows()),
                    standing.checked());
        }
    }

    /**
     * A table, view or declaration that is read.
     *
     * @param state that of a materialized view
     * @param isRepeated whether its own parts are left out, since the same tree has them earlier
     */
    public record Part(String name, String kind, Optional<String> state, boolean isRepeated, List<Part> builtFrom) {}

    static ViewOutline of(Definition view, Optional<Stored> stored, ViewGraph graph) {
        return new ViewOutline(view.name(), view.body(), stored, parts(graph, graph.node(view), new HashSet<>()));
    }

    private static List<Part> parts(ViewGraph graph, ViewGraph.Node reader, Set<ViewGraph.Node> shown) {
        List<Part> parts = new ArrayList<>();
        for (ViewGraph.Node node : graph.builtFrom(reader)) {
            boolean isRepeated = !node.isTable() && !shown.add(node);
            parts.add(new Part(
                    node.name(),
                    node.kind(),
                    node.state().map(Object::toString),
                    isRepeated,
                    isRepeated ? List.of() : parts(graph, node, shown)));
        }
        return parts;
    }
}
