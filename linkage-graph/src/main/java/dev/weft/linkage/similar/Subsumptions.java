package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds copies and subsets. Copies form a group, and have a link each way with its leader. Subsets are sought among the
 * leaders, and a table keeps the few smallest that hold it, so a run of growing snapshots is a chain.
 */
final class Subsumptions {
    private static final int MOST_HOLDERS = 3;

    /** How many tables one is compared with on rows in vain, although their profiles fit. */
    private static final int MOST_FAILURES = 6;

    private final TableShapes shapes;
    private final RowCheck rows;
    private final Map<List<TableName>, Link> earlier = new HashMap<>();
    private final Set<TableName> changed;
    private final Map<TableName, WeftException> unreadable;
    private final Set<TableName> unfinished = new HashSet<>();
    private final List<Link> links = new ArrayList<>();
    private final int[] leaders;

    Subsumptions(
            TableShapes shapes,
            RowCheck rows,
            List<Link> earlier,
            Set<TableName> changed,
            Map<TableName, WeftException> unreadable) {
        this.shapes = shapes;
        this.rows = rows;
        this.changed = changed;
        this.unreadable = new TreeMap<>(unreadable);
        this.leaders = IntStream.range(0, shapes.size()).toArray();
        earlier.stream()
                .filter(link -> link.kind() == LinkKind.SUBSUMES)
                .filter(link -> !changed.contains(link.fromTable()) && !changed.contains(link.toTable()))
                .forEach(link -> this.earlier.put(List.of(link.fromTable(), link.toTable()), link));
    }

    /** Takes for each table the places of those that may be like it. */
    FoundLinks find(int[][] near) {
        List<Set<Integer>> others = new ArrayList<>();
        IntStream.range(0, near.length).forEach(at -> others.add(new TreeSet<>()));
        Map<List<Long>, List<Integer>> alike = new HashMap<>();
        for (int at = 0; at < near.length; at++) {
            for (int other : near[at]) {
                others.get(at).add(other);
                others.get(other).add(at);
            }
        }
        int[] filled = IntStream.range(0, near.length)
                .filter(at -> shapes.get(at).table().rows() > 0)
                .toArray();
        for (int at : filled) {
            List<Integer> sameValues = alike.computeIfAbsent(content(shapes.get(at)), unused -> new ArrayList<>());
            findOriginal(at, sameValues, others.get(at));
            if (leaders[at] == at && sameValues.size() < MOST_FAILURES) {
                sameValues.add(at);
            }
        }
        for (int at : filled) {
            if (leaders[at] != at) {
                others.get(leaders[at]).addAll(others.get(at));
            }
        }
        IntStream.of(filled).filter(at -> leaders[at] == at).forEach(at -> findHolders(at, others.get(at)));
        return new FoundLinks(links, unreadable, unfinished);
    }

    private static List<Long> content(ColumnGroups shape) {
        List<Long> content = new ArrayList<>(List.of(shape.table().rows()));
        Arrays.stream(shape.values()).sorted().forEach(group -> content.add((long) group));
        return content;
    }

    private void findOriginal(int at, List<Integer> sameValues, Set<Integer> others) {
        ColumnGroups copy = shapes.get(at);
        int[] originals = IntStream.concat(
                        sameValues.stream().mapToInt(other -> other),
                        others.stream().filter(other -> other < at).mapToInt(other -> leaders[other]))
                .filter(other -> isAsLarge(shapes.get(other), copy))
                .distinct()
                .toArray();
        for (Link link : holders(at, originals, 1)) {
            leaders[at] = IntStream.of(originals)
                    .filter(other -> shapes.get(other).table().name().equals(link.fromTable()))
                    .findFirst()
                    .orElseThrow();
            links.add(link);
            links.add(link.reversed());
        }
    }

    private void findHolders(int at, Set<Integer> others) {
        int[] larger = others.stream()
                .map(other -> leaders[other])
                .distinct()
                .filter(other -> !isAsLarge(shapes.get(other), shapes.get(at)))
                .sorted(Comparator.comparingLong(
                                (Integer other) -> shapes.get(other).table().rows())
                        .thenComparingInt(other -> other))
                .mapToInt(other -> other)
                .toArray();
        links.addAll(holders(at, larger, MOST_HOLDERS));
    }

    private static boolean isAsLarge(ColumnGroups one, ColumnGroups other) {
        return one.width() == other.width()
                && one.table().rows() == other.table().rows();
    }

    /** The links from the first few of some tables that hold every row of one. */
    private List<Link> holders(int at, int[] candidates, int most) {
        ColumnGroups part = shapes.get(at);
        List<Link> found = new ArrayList<>();
        int failures = 0;
        for (int next = 0; next < candidates.length && found.size() < most && failures < MOST_FAILURES; next++) {
            ColumnGroups whole = shapes.get(candidates[next]);
            Optional<SubsetFit> fit = SubsetFit.of(shapes, part, whole);
            if (fit.isPresent()) {
                Optional<Link> link = Optional.ofNullable(earlier.get(
                                List.of(whole.table().name(), part.table().name())))
                        .or(() -> fit.get()
                                .pairing(partners -> agree(part, whole, partners))
                                .map(partners -> link(part, whole, partners)));
                link.ifPresent(found::add);
                failures += link.isEmpty() ? 1 : 0;
            }
        }
        return found;
    }

    private boolean agree(ColumnGroups part, ColumnGroups whole, int[] partners) {
        Link pairs = part.linkTo(whole, partners, LinkKind.SUBSUMES, 0, "");
        List<TableName> both = List.of(pairs.fromTable(), pairs.toTable());
        if (both.stream().noneMatch(unreadable::containsKey)) {
            try {
                return rows.holds(pairs.toTable(), pairs.toColumns(), pairs.fromTable(), pairs.fromColumns());
            } catch (WeftException failure) {
                if (isReadable(pairs.fromTable(), pairs.fromColumns())
                        && isReadable(pairs.toTable(), pairs.toColumns())) {
                    return false;
                }
            }
        }
        both.stream().filter(changed::contains).forEach(unfinished::add);
        return false;
    }

    /** A plan over two tables does not say which of them failed, so each is tried alone. */
    private boolean isReadable(TableName table, List<String> columns) {
        try {
            rows.read(table, columns);
            return true;
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            unreadable.put(table, failure);
            return false;
        }
    }

    private static Link link(ColumnGroups part, ColumnGroups whole, int[] partners) {
        long inner = part.table().rows();
        long outer = whole.table().rows();
        if (isAsLarge(part, whole)) {
            return part.linkTo(
                            whole, partners, LinkKind.SUBSUMES, 1, "a copy: the same " + Plurals.grouped(inner, "row"))
                    .reversed();
        }
        double cells = (double) inner * part.width() / ((double) outer * whole.width());
        int further = whole.width() - part.width();
        String why = inner == outer
                ? "a subset: the same " + Plurals.grouped(inner, "row") + ", but one table has "
                        + Plurals.grouped(further, "more column")
                : "a subset: one table's " + Plurals.grouped(inner, "row") + (inner == 1 ? " is" : " are all")
                        + " among the other's " + Plurals.grouped(outer)
                        + (further == 0 ? "" : ", which have " + Plurals.grouped(further, "more column"));
        return part.linkTo(whole, partners, LinkKind.SUBSUMES, 0.9 + Math.floor(cells * 900) / 1e4, why)
                .reversed();
    }
}
