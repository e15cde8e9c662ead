package dev.weft.cleaning.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.count.Votes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One row's part of the conflict hypergraph. Each dependency is an edge that joins the row's left and right cell to
 * those of its group. A broken edge is put down to the right cell, the left cell, or a true exception. A cell takes
 * more of the blame for each other cell that it is in conflict with, and less for each edge of its own that holds.
 */
public final class Blame {
    /** Other things equal, a wrong left cell rarely lands in another group. */
    private static final double LEFT = 0.2;

    private static final double MOST_GAIN = 30;
    private static final double LEAST_CHANCE = 0.05;
    private static final double MISTYPED = 0.98;
    private static final double IN_A_FACTION = 0.35;

    private final List<ColumnDoubts> columns;
    private final List<@Nullable String> cells;
    private final List<Edge> broken = new ArrayList<>();

    /** For each cell, by how much the edges that hold lower the odds that it is wrong. */
    private final Map<Integer, Double> cleared = new HashMap<>();

    /** For each right cell of an edge that holds, the agreement of the strictest such rule. */
    private final Map<Integer, Double> seconded = new HashMap<>();

    /**
     * A broken edge.
     *
     * @param outvoted the chance that the group's true value is not the row's
     * @param winner the likeliest other value, and its chance among the others
     * @param isEvident whether the right cell is bad on its face, so that the left one need not explain it
     */
    private record Edge(
            ObservedDependency rule, Votes votes, double outvoted, Finding.Repair winner, boolean isEvident) {}

    public Blame(List<ColumnDoubts> columns, List<ObservedDependency> rules, Counting.Case row) {
        this.columns = columns;
        this.cells = row.cells();
        Multiset<Integer> holding = HashMultiset.create();
        Multiset<Integer> differing = HashMultiset.create();
        for (int at = 0; at < rules.size(); at++) {
            ObservedDependency rule = rules.get(at);
            Votes votes = row.votes().get(at);
            // A placeholder on the left gathers rows that have nothing in common.
            if (columns.get(rule.left()).isSuspect(cells.get(rule.left()))) {
                continue;
            }
            if (votes.isContested()) {
                broken.add(edge(rule, votes));
            } else if (votes.own() > 1) {
                double chance = Math.max(LEAST_CHANCE, Math.max(rule.chance(), 1 - rule.agreement()));
                cleared.merge(rule.left(), chance, Math::min);
                cleared.merge(rule.right(), chance, Math::min);
                seconded.merge(rule.right(), rule.agreement(), Math::max);
                holding.add(rule.left());
            }
        }
        // Rows that differ in more than they agree are namesakes, and no copies.
        broken.stream()
                .filter(edge -> !edge.isEvident())
                .forEach(edge -> differing.add(edge.rule().left()));
        broken.removeIf(edge -> edge.rule().sort() == ObservedDependency.Sort.DUPLICATES
                && differing.count(edge.rule().left())
                        > holding.count(edge.rule().left()));
    }

    /** Whether other rows about the same thing have this cell's value too, so that its rarity says little. */
    public boolean isSeconded(int column) {
        return seconded.containsKey(column);
    }

    private Edge edge(ObservedDependency rule, Votes votes) {
        ColumnDoubts column = columns.get(rule.right());
        String own = cells.get(rule.right());
        String first = requireNonNull(votes.first());
        Map<String, Double> weights = new LinkedHashMap<>();
        weights.put(first, weight(rule, votes, first, votes.firstRows()));
        if (votes.second() != null) {
            weights.put(votes.second(), weight(rule, votes, votes.second(), votes.secondRows()));
        }
        weights.remove(own);
        Map.Entry<String, Double> best = Collections.max(weights.entrySet(), Map.Entry.comparingByValue());
        double ownWeight = own == null ? 0 : weight(rule, votes, own, votes.own());
        // The truth may also be a value that no row has.
        double unseen = weight(rule, votes, 0) * (rule.sort() == ObservedDependency.Sort.REPORTS ? 1 : 0.2);
        double others = weights.values().stream().mapToDouble(it -> it).sum() + unseen;
        boolean isEvident = own == null
                || (column.isSuspect(own) && !isFaction(votes))
                || (column.column().type().equals(DataType.TEXT)
                        && column.rowsOf(own) <= Math.max(2, votes.own())
                        && Mistyping.isNear(own, best.getKey()));
        // Sources copy each other, so even a wide lead leaves doubt.
        double sure = rule.sort() == ObservedDependency.Sort.REPORTS
                ? Math.min(0.97, 0.3 + (double) votes.firstRows() / votes.filled() * 0.65)
                : Math.min(0.995, 1 - Math.pow(1 - rule.agreement(), (double) votes.firstRows()));
        Finding.Repair winner = new Finding.Repair(best.getKey(), sure * best.getValue() / others);
        return new Edge(rule, votes, others / (others + ownWeight), winner, isEvident);
    }

    /** How well a value would do as its group's true one: by its votes, its looks, and whether other groups know it. */
    private double weight(ObservedDependency rule, Votes votes, String value, long rows) {
        ColumnDoubts column = columns.get(rule.right());
        boolean areValuesShared = column.counts().distinct() * 5
                < columns.get(rule.left()).counts().distinct() * 2;
        double known = areValuesShared && column.rowsOf(value) <= rows ? 0.2 : 1;
        return weight(rule, votes, rows) * known * (1.001 - column.error(value));
    }

    private static double weight(ObservedDependency rule, Votes votes, long rows) {
        double perVote = rule.sort() == ObservedDependency.Sort.REPORTS ? 1.6 : 10;
        return Math.pow(perVote, (double) Math.max(-12, rows - votes.firstRows()));
    }

    /** Hands over each finding with its column. */
    public void shareOut(ObjIntConsumer<Finding> findings) {
        for (Edge edge : broken) {
            ObservedDependency rule = edge.rule();
            if (cells.get(rule.right()) == null) {
                findings.accept(gap(edge), rule.right());
                continue;
            }
            double trust = trust(edge);
            boolean isRightAlone =
                    edge.isEvident() || rule.sort() == ObservedDependency.Sort.REPORTS || isAlien(rule.right());
            double right = isRightAlone ? 1 : suspicion(rule.right(), rule.left());
            double left = isRightAlone ? 0 : LEFT * suspicion(rule.left(), rule.right());
            // A true exception breaks several rules at once too, so more conflicts hardly rule it out.
            double exception = (1 - trust) / trust * Math.max(1, (left + right) / 2);
            double share = edge.outvoted() / (left + right + exception);
            Finding.Repair repair = edge.outvoted() > 0.6 ? edge.winner() : null;
            findings.accept(new Finding(Finding.Kind.DISSENT, right * share, dissent(edge), repair), rule.right());
            if (left > 0) {
                String why = "this row's " + name(rule.right()) + " does not go with it: " + dissent(edge);
                findings.accept(new Finding(Finding.Kind.WRONG_GROUP, left * share, why), rule.left());
            }
        }
    }

    /** A row in the wrong group brings a value that its own group has. It does not explain one that no row has. */
    private boolean isAlien(int cell) {
        ColumnDoubts column = columns.get(cell);
        return column.rowsOf(requireNonNull(cells.get(cell))) == 1
                && 5 * column.counts().distinct() < column.counts().filled()
                && column.remembersAll();
    }

    /** The odds that a cell is wrong, from all its edges but those with this partner. */
    private double suspicion(int cell, int partner) {
        Map<Integer, Double> gains = new HashMap<>();
        for (Edge edge : broken) {
            ObservedDependency rule = edge.rule();
            int other = rule.left() == cell ? rule.right() : rule.right() == cell ? rule.left() : partner;
            if (other != partner && !edge.isEvident() && edge.outvoted() > 0.6 && !isFaction(edge.votes())) {
                gains.merge(other, Math.min(MOST_GAIN, 1 / (1 - rule.agreement())), Math::max);
            }
        }
        double gain = gains.values().stream().limit(3).reduce(1.0, (a, b) -> a * b);
        return gain * cleared.getOrDefault(cell, 1.0);
    }

    private double trust(Edge edge) {
        Votes votes = edge.votes();
        if (edge.rule().sort() == ObservedDependency.Sort.REPORTS) {
            return edge.rule().trust();
        } else if (edge.isEvident()) {
            return MISTYPED;
        }
        boolean isUnruly = votes.filled() > 2 && 2 * votes.firstRows() <= votes.filled();
        // A stricter rule explains the exception, as a postcode does that of a town with a namesake.
        boolean isExplained =
                seconded.getOrDefault(edge.rule().right(), 0.0) > edge.rule().agreement();
        return isUnruly
                ? IN_A_FACTION / 2
                : isFaction(votes) || isExplained ? IN_A_FACTION : edge.rule().trust();
    }

    /** Several rows that dissent alike, and make up a tenth of their group, more likely mean it. */
    private static boolean isFaction(Votes votes) {
        return votes.own() > 1 && votes.own() * 10 >= votes.filled();
    }

    /** A NULL is doubted as far as having a value is the rule, in its group and in its column. */
    private Finding gap(Edge edge) {
        Votes votes = edge.votes();
        Census column = columns.get(edge.rule().right()).counts();
        double inGroup = (double) votes.filled() / (votes.size() - 1);
        double inColumn = (double) column.filled() / column.rows();
        boolean isExpected = edge.rule().sort() == ObservedDependency.Sort.REPORTS
                || inColumn >= (edge.rule().agreement() >= 0.95 ? 0.5 : 0.8);
        double error = 0.97
                * (isExpected
                        ? Math.min(1, Math.max(inGroup, Math.min(inColumn, 2 * inGroup)) / 0.7)
                        : Math.pow(inGroup, 4) * (1 - Math.pow(1 - inColumn, (double) votes.filled())));
        String why = "missing, though " + dissent(edge);
        return new Finding(Finding.Kind.GAP_IN_GROUP, error * edge.rule().trust() / 0.95, why, edge.winner());
    }

    private String dissent(Edge edge) {
        Votes votes = edge.votes();
        int left = edge.rule().left();
        String rows = "the " + votes.size() + " rows with " + name(left) + " "
                + Finding.quoted(requireNonNull(cells.get(left)));
        String winner = requireNonNull(edge.winner().value());
        long backers = winner.equals(votes.first()) ? votes.firstRows() : votes.secondRows();
        return edge.outvoted() <= 0.6
                ? rows + " disagree on " + name(edge.rule().right())
                : backers + " of " + rows + (backers == 1 ? " has " : " have ") + Finding.quoted(winner);
    }

    private String name(int column) {
        return columns.get(column).column().name();
    }
}
