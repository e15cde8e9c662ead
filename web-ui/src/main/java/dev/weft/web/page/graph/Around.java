package dev.weft.web.page.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.LinkedTable;
import dev.weft.mediator.Neighbourhood;
import dev.weft.mediator.TableLink;
import dev.weft.web.page.Figures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The part of the graph that is shown: the list's values, and the same for the drawing. */
public record Around(GraphPage page, Neighbourhood found, boolean mayWrite) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_LISTED_COLUMNS = 5;

    /** A table for graph.js. */
    public record Node(String id, String label, String tone, String shape, boolean open, boolean centre) {}

    /** A link for graph.js. */
    public record Line(String id, String source, String target, String kind, boolean join, boolean confirmed) {}

    public String drawing() {
        List<Node> nodes = tables().map(this::node).toList();
        List<Line> lines = neighbours()
                .flatMap(neighbour -> neighbour.best().stream())
                .map(Around::line)
                .distinct()
                .toList();
        return JSON.valueToTree(Map.of("nodes", nodes, "lines", lines)).toString();
    }

    private Node node(LinkedTable table) {
        StoreLook look = StoreLook.of(table);
        return new Node(
                id(table.name()), table.name().local(), look.tone(), look.shape(), isOpen(table), isCentre(table));
    }

    private static Line line(Neighbourhood.Edge edge) {
        TableLink link = edge.link();
        return new Line(
                id(link),
                id(link.from().table()),
                id(link.to().table()),
                link.kind(),
                link.isJoin(),
                edge.isConfirmed());
    }

    /** One table of each source that is drawn. */
    public List<LinkedTable> stores() {
        Map<Integer, LinkedTable> byStore = new TreeMap<>();
        tables().forEach(table -> byStore.putIfAbsent(table.store(), table));
        return List.copyOf(byStore.values());
    }

    public boolean isOpen(LinkedTable table) {
        return opened().anyMatch(table::equals);
    }

    public boolean isCentre(LinkedTable table) {
        return found.opened().get(0).degree().table().equals(table);
    }

    public boolean isFull() {
        return found.opened().size() >= Neighbourhood.MOST_OPEN;
    }

    private Stream<LinkedTable> tables() {
        return Stream.concat(opened(), neighbours().map(Neighbourhood.Neighbour::table))
                .distinct();
    }

    private Stream<LinkedTable> opened() {
        return found.opened().stream().map(opened -> opened.degree().table());
    }

    private Stream<Neighbourhood.Neighbour> neighbours() {
        return found.opened().stream().flatMap(opened -> opened.neighbours().stream());
    }

    public static String id(TableName table) {
        return "table-" + digest(List.of(table.source(), table.schema(), table.table()));
    }

    /** A join keeps its id when confirming it changes its kind. */
    public static String id(TableLink link) {
        boolean isEquality = List.of("foreign-key", "inclusion").contains(link.kind());
        return "link-" + digest(List.of(isEquality ? "" : link.kind(), link.from(), link.to()));
    }

    private static String digest(List<Object> parts) {
        return Long.toHexString(
                UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).getMostSignificantBits());
    }

    /** A link between whole tables may pair up hundreds of columns. */
    public static boolean isListed(TableLink.End end) {
        return !end.columns().isEmpty() && end.columns().size() <= MOST_LISTED_COLUMNS;
    }

    /** The columns of the table under which a link is listed go without its name. */
    public static String brief(TableLink.End end, LinkedTable under) {
        if (!isListed(end)) {
            return end.table().table();
        }
        return (end.table().equals(under.name()) ? "" : end.table().table() + ".") + String.join("+", end.columns());
    }

    public static String share(long some, long all, String noun) {
        return Figures.number(some) + " of " + Figures.count(all, noun);
    }
}
