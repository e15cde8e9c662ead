package dev.weft.mediator.listing;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.view.ViewGraph;
import dev.weft.mediator.view.ViewGraph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The graph of views, as edges to draw or as a tree to read. */
public final class GraphListings {
    private final ViewGraph graph;
    private final Set<Node> shown = new HashSet<>();
    private final List<List<String>> lines = new ArrayList<>();

    private GraphListings(ViewGraph graph) {
        this.graph = graph;
    }

    public static Answer edges(ViewGraph graph, List<Node> views) {
        List<Field> fields = Field.texts("name", "kind", "state", "built_from", "built_from_kind");
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Set<Node> seen = new HashSet<>(views);
        for (Deque<Node> open = new ArrayDeque<>(views); !open.isEmpty(); ) {
            Node node = open.pop();
            String state = node.state().map(Object::toString).orElse(null);
            List<Node> inputs = graph.builtFrom(node);
            if (inputs.isEmpty()) {
                rows.add(Arrays.asList(node.name(), node.kind(), state, null, null));
            }
            for (Node input : inputs) {
                rows.add(Arrays.asList(node.name(), node.kind(), state, input.name(), input.kind()));
                if (!input.isTable() && seen.add(input)) {
                    open.add(input);
                }
            }
        }
        return new Answer(Rows.of(fields, rows), graph.notes());
    }

    /** Each tree starts at a view that no other reads. */
    public static Answer tree(ViewGraph graph, List<Node> views) {
        if (views.isEmpty()) {
            return Answer.done(List.of("There are no views."));
        }
        Set<Node> read = new HashSet<>();
        for (Deque<Node> open = new ArrayDeque<>(views); !open.isEmpty(); ) {
            graph.builtFrom(open.pop()).stream().filter(read::add).forEach(open::add);
        }
        GraphListings tree = new GraphListings(graph);
        views.stream().filter(view -> !read.contains(view)).forEach(view -> tree.draw(view, "", ""));
        views.stream().filter(view -> !tree.shown.contains(view)).forEach(view -> tree.draw(view, "", ""));
        return new Answer(Rows.of(Field.texts("graph"), tree.lines), graph.notes()).as(Answer.Shape.LINES);
    }

    private void draw(Node node, String branch, String indent) {
        List<Node> inputs = graph.builtFrom(node);
        boolean isRepeated = !shown.add(node) && !inputs.isEmpty();
        lines.add(List.of(branch + node.name() + " (" + node.kind()
                + node.state().map(state -> ", " + state).orElse("") + (isRepeated ? ", as above)" : ")")));
        for (int at = 0; !isRepeated && at < inputs.size(); at++) {
            boolean isLast = at == inputs.size() - 1;
            draw(inputs.get(at), indent + (isLast ? "└─ " : "├─ "), indent + (isLast ? "   " : "│  "));
        }
    }
}
