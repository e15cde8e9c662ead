package dev.weft.mediator.discovery;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.store.GraphStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the links of a few tables, and keeps as many of their neighbours as a drawing can hold. */
public final class GraphWalk {
    public static final int MOST_OPEN = 12;
    private static final int MOST_NEIGHBOURS = 24;
    private static final int MOST_LINKS_OF_A_PAIR = 8;
    private static final Comparator<Link> JOINS_FIRST =
            Comparator.comparing((Link link) -> !link.kind().joins()).thenComparingDouble(link -> -link.score());

    /** A table, and how many others it is linked to. */
    public record Degree(TableName table, long rows, int neighbours) {}

    /** A table whose links were read, with those that are kept, by the table at their other end. */
    public record Opened(Degree degree, Map<TableName, Kept> kept) {}

    /** The best links between two tables, and how many there are in all. */
    public record Kept(List<Edge> best, int links) {}

    /** A link that is only implied by a group of like columns is not stored, and so takes no decision. */
    public record Edge(Link link, boolean isStored, boolean isConfirmed) {}

    /** The counts are of all links of the opened tables, whatever was kept. */
    public record Walk(List<Opened> opened, Map<LinkKind, Long> counts, List<String> notes) {}

    private final Inquiry inquiry;

    public GraphWalk(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The tables whose names hold a text, those that join the most others first. */
    public List<Degree> bestConnected(String text, int limit) {
        try (IndexSnapshot index = inquiry.open()) {
            Map<TableName, Set<TableName>> joined = new HashMap<>();
            for (Link link : inquiry.graph(index).joins()) {
                if (link.kind() != LinkKind.INCLUSION && !link.fromTable().equals(link.toTable())) {
                    Stream.of(link.fromTable(), link.toTable())
                            .forEach(table -> joined.computeIfAbsent(table, unused -> new HashSet<>())
                                    .add(link.otherEnd(table)));
                }
            }
            return index.tables().stream()
                    .filter(table -> isNamed(table, text))
                    .sorted(Comparator.comparingInt(
                            table -> -joined.getOrDefault(table, Set.of()).size()))
                    .limit(limit)
                    .map(table -> degree(
                            index, table, joined.getOrDefault(table, Set.of()).size()))
                    .toList();
        }
    }

    /** Opens tables in turn. Each adds its best neighbours whose names hold the text, by links of some kinds. */
    public Walk around(List<String> typedTables, List<String> typedKinds, String text) {
        if (typedTables.size() > MOST_OPEN) {
            throw invalidArgument("The graph shows the links of at most " + MOST_OPEN + " tables at once.");
        }
        Set<LinkKind> kinds = typedKinds.stream().map(LinkListing::kind).collect(Collectors.toSet());
        try (IndexSnapshot index = inquiry.open()) {
            List<TableName> tables = typedTables.stream()
                    .map(typed -> TableOrColumn.tableOf(inquiry.scope().catalog(), typed, index))
                    .distinct()
                    .toList();
            GraphStore graph = inquiry.graph(index, tables, 0);
            List<Link> matches = new MatchLinks(inquiry.scope(), index, inquiry::note).all();
            Set<TableName> drawn = new HashSet<>(tables);
            Map<List<Object>, Link> seen = new HashMap<>();
            List<Opened> opened = new ArrayList<>();
            for (TableName table : tables) {
                List<Link> links = Stream.concat(
                                matches.stream().filter(link -> link.touches(table)),
                                new LinkListing(inquiry)
                                        .touching(new TableOrColumn(table, Optional.empty()), graph).stream())
                        .map(link -> seen.computeIfAbsent(identity(link), unused -> link))
                        .distinct()
                        .filter(link -> kinds.contains(link.kind()))
                        .sorted(JOINS_FIRST)
                        .toList();
                opened.add(open(table, links, graph, text, drawn));
            }
            return new Walk(
                    opened,
                    seen.values().stream().collect(Collectors.groupingBy(Link::kind, Collectors.counting())),
                    inquiry.notes());
        }
    }

    /** Tables that are drawn already cost no room, so they are kept whatever their place. */
    private Opened open(TableName table, List<Link> links, GraphStore graph, String text, Set<TableName> drawn) {
        Map<TableName, List<Link>> byNeighbour = links.stream()
                .collect(Collectors.groupingBy(link -> link.otherEnd(table), LinkedHashMap::new, Collectors.toList()));
        drawn.addAll(byNeighbour.keySet().stream()
                .filter(other -> !drawn.contains(other) && isNamed(other, text))
                .limit(MOST_NEIGHBOURS)
                .toList());
        Set<List<Object>> stored =
                graph.links(table).stream().map(GraphWalk::identity).collect(Collectors.toSet());
        Map<TableName, Kept> kept = new LinkedHashMap<>();
        byNeighbour.forEach((other, between) -> {
            if (drawn.contains(other)) {
                List<Edge> best = between.stream()
                        .limit(MOST_LINKS_OF_A_PAIR)
                        .map(link -> new Edge(link, stored.contains(identity(link)), isConfirmed(link)))
                        .toList();
                kept.put(other, new Kept(best, between.size()));
            }
        });
        return new Opened(degree(graph, table, byNeighbour.size()), kept);
    }

    private boolean isConfirmed(Link link) {
        return link.kind().joins()
                && inquiry.scope().inForce().links().all().stream()
                        .anyMatch(decision -> decision.holds() && decision.isOn(link));
    }

    /** What is alike is so from both ends, and each end reads it as leaving from itself. */
    private static List<Object> identity(Link link) {
        List<Object> ends =
                List.of(List.of(link.fromTable(), link.fromColumns()), List.of(link.toTable(), link.toColumns()));
        return switch (link.kind()) {
            case SIMILAR_NAME, SIMILAR_VALUES -> List.of(link.kind(), Set.copyOf(ends));
            case SIMILAR_STRUCTURE -> List.of(link.kind(), Set.copyOf(List.of(link.fromTable(), link.toTable())));
            case MATCH -> List.of(link.kind(), link.why());
            default -> List.of(link.kind(), ends);
        };
    }

    private static Degree degree(GraphStore graph, TableName table, int neighbours) {
        return new Degree(table, graph.profiled(table).rows(), neighbours);
    }

    private static boolean isNamed(TableName table, String text) {
        return table.toString().toLowerCase(Locale.ROOT).contains(text.strip().toLowerCase(Locale.ROOT));
    }
}
