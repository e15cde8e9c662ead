package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.GraphStore;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Retrieves the groups of copies, subsets and complements from the links between tables, in no order. */
public final class Redundancies {
    private final GraphStore graph;
    private final Map<TableName, Link> originals = new TreeMap<>();
    private final Map<TableName, List<Link>> holders = new TreeMap<>();
    private final Map<TableName, Link> toStructure = new TreeMap<>();

    private Redundancies(GraphStore graph) {
        this.graph = graph;
        for (Link link : graph.links()) {
            if (link.kind() == LinkKind.SUBSUMES && link.score() < 1) {
                holders.computeIfAbsent(link.toTable(), unused -> new ArrayList<>())
                        .add(link);
            } else if (link.kind() == LinkKind.SUBSUMES && Kin.isMembership(link)) {
                originals.put(link.fromTable(), link.reversed());
            } else if (link.kind() == LinkKind.SIMILAR_STRUCTURE && Kin.isMembership(link)) {
                toStructure.put(link.fromTable(), link);
            }
        }
    }

    public static List<Redundancy> among(GraphStore graph) {
        Redundancies found = new Redundancies(graph);
        List<Redundancy> groups = new ArrayList<>(found.byTable(Redundancy.Kind.COPY, found.originals.values()));
        groups.addAll(found.byTable(Redundancy.Kind.SUBSET, found.largestHolders()));
        found.families().forEach(family -> groups.add(found.group(Redundancy.Kind.COMPLEMENT, family)));
        return groups;
    }

    private List<Link> largestHolders() {
        return holders.values().stream()
                .map(links -> links.stream()
                        .min(Comparator.comparingDouble(Link::score).thenComparing(Link::fromTable))
                        .orElseThrow())
                .toList();
    }

    private List<Redundancy> byTable(Redundancy.Kind kind, Collection<Link> links) {
        return links.stream().collect(Collectors.groupingBy(Link::fromTable)).values().stream()
                .map(group -> group(kind, group))
                .toList();
    }

    /**
     * Tables of one structure, without copies and empty ones. The parts of one table are a family of their own, so no
     * family has both a table and its subset.
     */
    private List<List<Link>> families() {
        Map<TableName, Link> members = new TreeMap<>(toStructure);
        toStructure
                .values()
                .forEach(link -> members.putIfAbsent(link.toTable(), Kin.chain(link.reversed(), link, link)));
        Map<List<TableName>, List<Link>> families = new LinkedHashMap<>();
        members.forEach((table, link) -> {
            if (!originals.containsKey(table) && graph.profiled(table).rows() > 0) {
                Stream<TableName> parent = holders.getOrDefault(table, List.of()).stream()
                        .filter(holder -> holder.fromColumns().size()
                                == graph.profiled(holder.fromTable()).columns().size())
                        .max(Comparator.comparingDouble(Link::score).thenComparing(Link::fromTable))
                        .map(Link::fromTable)
                        .stream();
                families.computeIfAbsent(
                                Stream.concat(Stream.of(link.toTable()), parent).toList(), unused -> new ArrayList<>())
                        .add(link);
            }
        });
        return families.values().stream()
                .filter(family -> family.size() > 1)
                .map(family -> family.stream()
                        .skip(1)
                        .map(member -> Kin.chain(family.get(0), member.reversed(), member))
                        .toList())
                .toList();
    }

    private Redundancy group(Redundancy.Kind kind, List<Link> links) {
        Map<TableName, TableProfile> others = new HashMap<>();
        links.forEach(link -> others.put(link.toTable(), graph.profiled(link.toTable())));
        TableProfile table = graph.profiled(links.get(0).fromTable());
        String sharing = kind != Redundancy.Kind.COMPLEMENT
                ? ""
                : table.columns().stream()
                        .filter(column -> setsApart(column, links))
                        .findFirst()
                        .map(column -> "no row is in two of them, since each has its own range of " + column.name())
                        .orElse("");
        return new Redundancy(kind, table, links, others, sharing);
    }

    /** Whether a column sets the tables apart, as the month does in monthly files. */
    private boolean setsApart(ColumnProfile column, List<Link> links) {
        List<ColumnProfile> columns = new ArrayList<>(List.of(column));
        for (Link link : links) {
            int at = link.fromColumns().indexOf(column.name());
            columns.add(graph.profiled(link.toTable())
                    .column(link.toColumns().get(at))
                    .orElseThrow());
        }
        boolean numbers = column.type().isNumber();
        if (!columns.stream()
                .allMatch(each -> each.nulls() == 0
                        && each.min() != null
                        && (numbers
                                ? each.type().isNumber()
                                : each.type().equals(column.type()) && each.mostly() == null))) {
            return false;
        }
        Comparator<String> order = numbers ? Comparator.comparing(BigDecimal::new) : Comparator.naturalOrder();
        columns.sort(Comparator.comparing(each -> Objects.requireNonNull(each.min()), order));
        return IntStream.range(1, columns.size())
                .allMatch(at -> order.compare(
                                Objects.requireNonNull(columns.get(at - 1).max()),
                                Objects.requireNonNull(columns.get(at).min()))
                        < 0);
    }
}
