package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The light links of one kind, with the columns numbered through all tables. A group has its leader's number. */
final class ColumnGraph {
    private static final int[] NONE = {};

    private final int[] groups;
    private final int[] tableOf;
    private final int[] firstColumns;
    private final int[][] members;
    private final List<Map<Integer, Double>> links = new ArrayList<>();

    ColumnGraph(List<TableProfile> tables, List<Link> light, LinkKind kind, double leastScore) {
        Map<ColumnName, Integer> numbers = new HashMap<>();
        firstColumns = new int[tables.size() + 1];
        for (int at = 0; at < tables.size(); at++) {
            TableName table = tables.get(at).name();
            tables.get(at).columns().forEach(column -> {
                numbers.put(new ColumnName(table, column.name()), links.size());
                links.add(new HashMap<>());
            });
            firstColumns[at + 1] = links.size();
        }
        groups = IntStream.range(0, links.size()).toArray();
        for (Link link : light) {
            if (link.kind() != kind || link.score() < leastScore) {
                continue;
            }
            Integer from = numbers.get(
                    new ColumnName(link.fromTable(), link.fromColumns().get(0)));
            Integer to =
                    numbers.get(new ColumnName(link.toTable(), link.toColumns().get(0)));
            if (from == null || to == null) {
                continue;
            }
            if (link.score() == 1) {
                groups[from] = to;
            } else {
                links.get(from).put(to, link.score());
                links.get(to).put(from, link.score());
            }
        }
        tableOf = new int[groups.length];
        for (int at = 0; at < tables.size(); at++) {
            Arrays.fill(tableOf, firstColumns[at], firstColumns[at + 1], at);
        }
        int[] sizes = new int[groups.length];
        IntStream.of(groups).forEach(group -> sizes[group]++);
        members = new int[groups.length][];
        Arrays.setAll(members, group -> sizes[group] == 0 ? NONE : new int[sizes[group]]);
        for (int column = groups.length - 1; column >= 0; column--) {
            members[groups[column]][--sizes[groups[column]]] = tableOf[column];
        }
    }

    /** The groups of the columns of the table at this place. */
    int[] groupsOf(int table) {
        return Arrays.copyOfRange(groups, firstColumns[table], firstColumns[table + 1]);
    }

    /** The places of the tables that have a column in this group, ascending. */
    int[] tablesOf(int group) {
        return members[group];
    }

    /** The groups that one is linked to, with the scores. */
    Map<Integer, Double> linked(int group) {
        return links.get(group);
    }

    /** Some groups and those linked to them, each with its best score. */
    Map<Integer, Double> reach(int[] from) {
        Map<Integer, Double> reached = new HashMap<>();
        for (int group : from) {
            reached.put(group, 1.0);
            links.get(group).forEach((other, score) -> reached.merge(other, score, Math::max));
        }
        return reached;
    }

    double score(int group, int other) {
        return group == other ? 1 : links.get(group).getOrDefault(other, 0.0);
    }
}
