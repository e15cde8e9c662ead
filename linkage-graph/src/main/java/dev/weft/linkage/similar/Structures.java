package dev.weft.linkage.similar;

import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Links tables whose columns pair up, by name or by values. The score is the paired share of both tables' columns. A
 * column weighs less the more kinds of tables have it, and little if any table might have it.
 */
final class Structures {
    private static final Set<String> COMMONPLACE = Set.of(
            "id",
            "key",
            "code",
            "no",
            "uuid",
            "name",
            "title",
            "label",
            "description",
            "comment",
            "note",
            "statu",
            "state",
            "type",
            "kind",
            "value",
            "version",
            "active",
            "year",
            "month",
            "day",
            "date",
            "time",
            "timestamp",
            "created",
            "createdat",
            "createdby",
            "updated",
            "updatedat",
            "updatedby",
            "modified",
            "modifiedat",
            "modifieddate",
            "lastupdate",
            "deletedat");
    private static final double WEIGHT_OF_COMMONPLACE = 0.2;

    /** With this many columns, even commonplace ones are no chance if they are all that both tables have. */
    private static final int TELLING_WIDTH = 4;

    private static final int TELLING_VALUES = 5;
    private static final double SAME_VALUES = 0.7;
    private static final double NAME_ALONE = 0.85;
    private static final double BY_CHANCE = 0.5;

    private record ColumnPair(int column, int partner, double score) {}

    private final TableShapes shapes;
    private final Likeness likeness;
    private final int[] leaders;
    private final double[][] weights;
    private final boolean[][] telling;

    Structures(TableShapes shapes, Likeness likeness) {
        this.shapes = shapes;
        this.likeness = likeness;
        this.leaders = new int[shapes.size()];
        this.weights = new double[shapes.size()][];
        this.telling = new boolean[shapes.size()][];
        Map<List<Integer>, Integer> first = new HashMap<>();
        Arrays.setAll(leaders, at -> first.computeIfAbsent(shapes.get(at).structure(), unused -> at));
        Map<Integer, Integer> spread = new HashMap<>();
        first.keySet().forEach(structure -> structure.forEach(name -> spread.merge(name, 1, Integer::sum)));
        Map<Integer, Boolean> commonplace = new HashMap<>();
        for (int at = 0; at < shapes.size(); at++) {
            ColumnGroups shape = shapes.get(at);
            weights[at] = new double[shape.width()];
            telling[at] = new boolean[shape.width()];
            for (int column = 0; column < shape.width(); column++) {
                String name = shape.column(column).name();
                int group = shape.names()[column];
                telling[at][column] =
                        !commonplace.computeIfAbsent(group, unused -> COMMONPLACE.contains(SimilarNames.key(name)));
                weights[at][column] = (telling[at][column] ? 1 : WEIGHT_OF_COMMONPLACE)
                        / Math.max(1, Math.log10(spread.getOrDefault(group, 1)));
            }
        }
    }

    /** Whether two columns that share values are likely to hold the same thing. Counters and flags share by chance. */
    static boolean valuesTell(ColumnProfile column) {
        return column.distinct() >= TELLING_VALUES && !column.valueType().isInteger();
    }

    /** Takes for each table the places of those that may be like it. */
    List<Link> find(int[][] near) {
        List<Link> links = new ArrayList<>();
        BestPairs<int[]> best = new BestPairs<>(likeness);
        for (int at = 0; at < shapes.size(); at++) {
            int own = leaders[at];
            if (own != at) {
                linkToLeader(at, links);
            }
            IntStream.of(near[at])
                    .filter(mayReachThreshold(own))
                    .map(other -> leaders[other])
                    .distinct()
                    .filter(other -> other != own)
                    .forEach(other -> compare(Math.min(own, other), Math.max(own, other), best));
        }
        links.addAll(best.links(shapes.size(), pair -> {
            ColumnGroups first = shapes.get(pair.first());
            ColumnGroups second = shapes.get(pair.second());
            return first.linkTo(
                    second,
                    pair.evidence(),
                    LinkKind.SIMILAR_STRUCTURE,
                    pair.score(),
                    why(first, second, pair.evidence()));
        }));
        return links;
    }

    private void linkToLeader(int at, List<Link> links) {
        ColumnGroups shape = shapes.get(at);
        boolean tells = IntStream.range(0, shape.width()).anyMatch(column -> telling[at][column]);
        if (shape.width() >= TELLING_WIDTH || tells) {
            ColumnGroups leader = shapes.get(leaders[at]);
            links.add(shape.linkTo(
                    leader,
                    partners(shape, pairs(shape, leader)),
                    LinkKind.SIMILAR_STRUCTURE,
                    1,
                    "the same " + Plurals.grouped(shape.width(), "column name")));
        }
    }

    /** A quick test of other tables, which pairs each of their columns with the best of this one's. */
    private IntPredicate mayReachThreshold(int own) {
        Map<Integer, Double> byName = shapes.names.reach(shapes.get(own).names());
        Map<Integer, Double> byValues = shapes.values.reach(shapes.get(own).values());
        double ownWeight = Arrays.stream(weights[own]).sum();
        double heaviest = Arrays.stream(weights[own]).max().orElse(0);
        return table -> {
            int other = leaders[table];
            ColumnGroups shape = shapes.get(other);
            double paired = 0;
            double all = ownWeight;
            for (int column = 0; column < shape.width(); column++) {
                double named = byName.getOrDefault(shape.names()[column], 0.0);
                double weight = weights[other][column];
                paired += named == 1
                        ? 2 * weight
                        : Math.max(named, byValues.getOrDefault(shape.values()[column], 0.0)) * (weight + heaviest);
                all += weight;
            }
            return paired >= likeness.threshold() * all;
        };
    }

    private void compare(int first, int second, BestPairs<int[]> best) {
        List<ColumnPair> pairs = pairs(shapes.get(first), shapes.get(second));
        double paired = 0;
        int tellingPairs = 0;
        for (ColumnPair pair : pairs) {
            paired += pair.score() * (weights[first][pair.column()] + weights[second][pair.partner()]);
            if (pair.score() > BY_CHANCE && (telling[first][pair.column()] || telling[second][pair.partner()])) {
                tellingPairs += pair.score() == 1 && pairs.size() >= TELLING_WIDTH ? 2 : 1;
            }
        }
        if (tellingPairs >= 2) {
            double all = Arrays.stream(weights[first]).sum()
                    + Arrays.stream(weights[second]).sum();
            best.offer(first, second, paired / all, partners(shapes.get(first), pairs));
        }
    }

    /** Pairs each column once at most: namesakes first, and then those most alike. */
    private List<ColumnPair> pairs(ColumnGroups first, ColumnGroups second) {
        List<ColumnPair> possible = new ArrayList<>();
        for (int column = 0; column < first.width(); column++) {
            for (int partner = 0; partner < second.width(); partner++) {
                double score = score(first, column, second, partner);
                if (score > 0) {
                    possible.add(new ColumnPair(column, partner, score));
                }
            }
        }
        possible.sort(Comparator.comparingDouble(pair -> -pair.score()));
        boolean[] taken = new boolean[first.width() + second.width()];
        List<ColumnPair> pairs = new ArrayList<>();
        for (ColumnPair pair : possible) {
            if (!taken[pair.column()] && !taken[first.width() + pair.partner()]) {
                taken[pair.column()] = true;
                taken[first.width() + pair.partner()] = true;
                pairs.add(pair);
            }
        }
        return pairs;
    }

    private double score(ColumnGroups first, int column, ColumnGroups second, int partner) {
        if (first.names()[column] == second.names()[partner]) {
            return 1;
        }
        ColumnProfile one = first.column(column);
        ColumnProfile other = second.column(partner);
        if (!one.isOfSameKind(other)) {
            return 0;
        }
        double byName = shapes.names.score(first.names()[column], second.names()[partner]);
        double byValues = shapes.values.score(first.values()[column], second.values()[partner]);
        if (byValues >= SAME_VALUES && valuesTell(one) && valuesTell(other)) {
            return Math.min(Likeness.NEARLY_EQUAL, Math.max(byName, byValues));
        }
        // Equal counters or flags may be a coincidence, so they are the last to pair up.
        return Math.max(byName * NAME_ALONE, byValues == 1 ? BY_CHANCE : 0);
    }

    private static int[] partners(ColumnGroups shape, List<ColumnPair> pairs) {
        int[] partners = new int[shape.width()];
        Arrays.fill(partners, -1);
        pairs.forEach(pair -> partners[pair.column()] = pair.partner());
        return partners;
    }

    private static String why(ColumnGroups first, ColumnGroups second, int[] partners) {
        long paired = IntStream.of(partners).filter(partner -> partner >= 0).count();
        long namesakes = IntStream.range(0, partners.length)
                .filter(at -> partners[at] >= 0 && first.names()[at] == second.names()[partners[at]])
                .count();
        int narrow = Math.min(first.width(), second.width());
        int wide = Math.max(first.width(), second.width());
        String how = namesakes == paired
                ? " have the same names"
                : " pair up, " + (namesakes == 0 ? "" : namesakes + " by name and the rest ")
                        + "by similar names or values";
        return paired + " columns (of " + narrow + (narrow == wide ? " each" : " and " + wide) + ")" + how;
    }
}
