package dev.weft.linkage.path;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds join trees that connect tables, by attaching one wanted table after another along the shorter routes to it.
 * Routes, steps and trees are all capped, so the work does not explode in a dense graph.
 */
public final class TreeSearch {
    private static final int LONGEST_DETOUR = 4;
    private static final int STEPS_PER_TREE = 5_000;
    private static final int ROUTES_PER_TREE = 100;
    private static final int TREES_KEPT = 100;

    private final ListMultimap<TableName, Link> linksOf = ArrayListMultimap.create();

    public TreeSearch(List<Link> links) {
        for (Link link : links) {
            if (!link.fromTable().equals(link.toTable())) {
                linksOf.put(link.fromTable(), link);
                linksOf.put(link.toTable(), link);
            }
        }
    }

    /** Trees that hold all the tables and have no other leaves, the plainest first. Empty if none connects them. */
    public List<JoinTree> connect(List<TableName> tables) {
        List<JoinTree> trees = List.of(JoinTree.of(tables.get(0)));
        for (TableName wanted : tables) {
            Map<TableName, Integer> distance = distancesFrom(wanted);
            trees = trees.stream()
                    .flatMap(tree -> new Routes(wanted, distance).from(tree).stream())
                    .sorted(Comparator.comparingLong(TreeSearch::sharedParents)
                            .thenComparingInt(tree -> tree.links().size()))
                    .limit(TREES_KEPT)
                    .toList();
        }
        return trees;
    }

    private static long sharedParents(JoinTree tree) {
        return tree.links().size()
                - tree.links().stream().map(Link::toTable).distinct().count();
    }

    private Map<TableName, Integer> distancesFrom(TableName start) {
        Map<TableName, Integer> distance = new HashMap<>(Map.of(start, 0));
        Deque<TableName> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            TableName table = queue.remove();
            for (Link link : linksOf.get(table)) {
                if (distance.putIfAbsent(link.otherEnd(table), distance.getOrDefault(table, 0) + 1) == null) {
                    queue.add(link.otherEnd(table));
                }
            }
        }
        return distance;
    }

    /** The routes from one tree to one table, by iterative deepening. */
    private final class Routes {
        private final TableName goal;
        private final Map<TableName, Integer> distance;
        private final List<JoinTree> found = new ArrayList<>();
        private int steps;

        Routes(TableName goal, Map<TableName, Integer> distance) {
            this.goal = goal;
            this.distance = distance;
        }

        List<JoinTree> from(JoinTree tree) {
            if (tree.tables().contains(goal)) {
                return List.of(tree);
            }
            if (!distance.containsKey(tree.tables().get(0))) {
                return List.of();
            }
            int shortest = tree.tables().stream().mapToInt(this::toGoal).min().orElseThrow();
            for (int length = shortest; length <= shortest + LONGEST_DETOUR; length++) {
                for (TableName start : tree.tables()) {
                    walk(tree, start, length);
                }
            }
            return found;
        }

        private void walk(JoinTree tree, TableName at, int left) {
            if (at.equals(goal)) {
                if (left == 0) {
                    found.add(tree);
                }
                return;
            }
            Predicate<TableName> open =
                    next -> toGoal(next) < left && !tree.tables().contains(next);
            for (Link link : linksOf.get(at)) {
                if (found.size() >= ROUTES_PER_TREE || (steps >= STEPS_PER_TREE && !found.isEmpty())) {
                    return;
                }
                if (open.test(link.otherEnd(at))) {
                    steps++;
                    walk(tree.with(link), link.otherEnd(at), left - 1);
                }
            }
        }

        private int toGoal(TableName table) {
            return distance.getOrDefault(table, Integer.MAX_VALUE);
        }
    }
}
