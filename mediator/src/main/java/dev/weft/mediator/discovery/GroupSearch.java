package dev.weft.mediator.discovery;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.weft.adapters.data.TableName;
import dev.weft.index.Cover;
import dev.weft.linkage.link.Link;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Finds the tables and groups of joined tables that cover a schema. A group starts at a table with rare names, and takes
 * in the table that raises its score most, with the bridges to it, for as long as one does. So the work depends on the
 * limit and on the links near those tables, and not on the ways to combine tables that all have an id.
 */
final class GroupSearch {
    private static final int SPARE_STARTS = 30;
    private static final int LONGEST_ROUTE = 4;
    private static final int MOST_REACHED = 3_000;

    /** The links of a group together with those that lead on to one more table. */
    private record Route(List<Link> links, double trust) {}

    private final int wanted;
    private final double[] strongest;
    private final double[] rarity;
    private final Map<TableName, Map<Integer, Cover>> offers = new HashMap<>();
    private final ListMultimap<TableName, Link> linksOf = ArrayListMultimap.create();

    /** Takes the covers of each wanted name, and the links to join by. */
    GroupSearch(List<List<Cover>> covers, List<Link> joins) {
        this.wanted = covers.size();
        this.strongest = covers.stream()
                .mapToDouble(
                        all -> all.stream().mapToDouble(Cover::strength).max().orElse(0))
                .toArray();
        this.rarity = covers.stream()
                .mapToDouble(all -> 1 / Math.log(2.0 + all.size()))
                .toArray();
        assign(covers);
        for (Link link : joins) {
            linksOf.put(link.fromTable(), link);
            linksOf.put(link.toTable(), link);
        }
    }

    /** In each table, the strongest matches choose first, and a column stands for one name only. */
    private void assign(List<List<Cover>> covers) {
        List<Map.Entry<Integer, Cover>> all = new ArrayList<>();
        for (int name = 0; name < wanted; name++) {
            for (Cover cover : covers.get(name)) {
                all.add(Map.entry(name, cover));
            }
        }
        all.sort(Comparator.comparingDouble(entry -> -entry.getValue().strength()));
        for (Map.Entry<Integer, Cover> entry : all) {
            Cover cover = entry.getValue();
            Map<Integer, Cover> taken = offers.computeIfAbsent(cover.table(), unused -> new TreeMap<>());
            if (taken.values().stream().noneMatch(other -> other.column().equals(cover.column()))) {
                taken.putIfAbsent(entry.getKey(), cover);
            }
        }
    }

    /** Best first. Groups that cover less than half of what the best one does are left out. */
    List<TableGroup> best(int limit) {
        List<TableGroup> singles = new TreeMap<>(offers)
                .entrySet().stream()
                        .map(offer -> new TableGroup(Set.of(offer.getKey()), List.of(), offer.getValue(), wanted))
                        .toList();
        List<TableGroup> found = new ArrayList<>(first(singles, TableGroup::score, limit));
        List<TableGroup> joinable = singles.stream()
                .filter(single -> linksOf.containsKey(single.tables().iterator().next()))
                .toList();
        for (TableGroup start : first(joinable, this::promise, limit + SPARE_STARTS)) {
            found.add(grown(start));
        }
        List<TableGroup> ranked = first(found, TableGroup::score, found.size());
        Set<Set<TableName>> seen = new HashSet<>();
        return ranked.stream()
                .filter(group ->
                        2 * group.covers().size() >= ranked.get(0).covers().size())
                .filter(group -> seen.add(group.tables()))
                .limit(limit)
                .toList();
    }

    private static List<TableGroup> first(List<TableGroup> groups, ToDoubleFunction<TableGroup> worth, int count) {
        return groups.stream()
                .map(group -> Map.entry(group, -worth.applyAsDouble(group)))
                .sorted(Map.Entry.comparingByValue())
                .limit(count)
                .map(Map.Entry::getKey)
                .toList();
    }

    private double promise(TableGroup single) {
        return single.covers().entrySet().stream()
                .mapToDouble(cover -> rarity[cover.getKey()] * cover.getValue().strength())
                .sum();
    }

    private TableGroup grown(TableGroup start) {
        TableGroup group = start;
        TableGroup next = extended(group);
        while (next.tables().size() > group.tables().size()) {
            group = next;
            next = extended(group);
        }
        return group;
    }

    /** The best group of this one and one more table, or this one if none is better. */
    private TableGroup extended(TableGroup group) {
        TableGroup best = group;
        double bestScore = group.score();
        Set<TableName> reached = new HashSet<>(group.tables());
        Map<TableName, Route> edge = new LinkedHashMap<>();
        for (TableName table : group.tables()) {
            edge.put(table, new Route(group.links(), 1));
        }
        for (int length = 1; length <= LONGEST_ROUTE && ceiling(length) > bestScore; length++) {
            edge = beyond(edge, reached);
            for (Map.Entry<TableName, Route> route : edge.entrySet()) {
                if (addsTo(group, offersOf(route.getKey()))) {
                    TableGroup larger = group.with(route.getValue().links(), this::offersOf);
                    double score = larger.score();
                    if (score > bestScore && larger.needsAllTables()) {
                        best = larger;
                        bestScore = score;
                    }
                }
            }
        }
        return best;
    }

    private Map<Integer, Cover> offersOf(TableName table) {
        return offers.getOrDefault(table, Map.of());
    }

    private static boolean addsTo(TableGroup group, Map<Integer, Cover> offered) {
        for (Map.Entry<Integer, Cover> offer : offered.entrySet()) {
            Cover held = group.covers().get(offer.getKey());
            if (held == null || held.strength() < offer.getValue().strength()) {
                return true;
            }
        }
        return false;
    }

    /** The highest score that a group of so many joins could have. */
    private double ceiling(int joins) {
        int covered = 0;
        double strengths = 0;
        for (double strength : strongest) {
            covered += strength > 0 ? 1 : 0;
            strengths += strength;
        }
        return TableGroup.score(covered, strengths, Math.pow(TableGroup.JOIN, joins), wanted);
    }

    /** The surest route to each table that is one link further out. */
    private Map<TableName, Route> beyond(Map<TableName, Route> edge, Set<TableName> reached) {
        Map<TableName, Route> next = new LinkedHashMap<>();
        edge.forEach((table, route) -> {
            for (Link link : linksOf.get(table)) {
                if (reached.size() + next.size() >= MOST_REACHED) {
                    return;
                }
                TableName other = link.otherEnd(table);
                if (!reached.contains(other)) {
                    double trust = route.trust() * TableGroup.trust(link, route.links());
                    Route known = next.get(other);
                    if (known == null || trust > known.trust()) {
                        List<Link> links = new ArrayList<>(route.links());
                        links.add(link);
                        next.put(other, new Route(links, trust));
                    }
                }
            }
        });
        reached.addAll(next.keySet());
        return next;
    }
}
