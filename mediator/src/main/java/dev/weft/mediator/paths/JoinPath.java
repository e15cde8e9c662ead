package dev.weft.mediator.paths;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.path.JoinSize;
import dev.weft.linkage.path.JoinTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One way to join the wanted columns, with its estimates.
 *
 * @param recovers whether a reference that finds no key is joined to its nearest
 */
record JoinPath(JoinTree tree, boolean recovers, PathCells cells, Figures figures) {
    private static final double KEPT_PER_FAN_OUT = 0.5;
    private static final double KEPT_PER_JUNCTION = 0.85;
    private static final double KEPT_PER_BOTTLENECK = 0.95;
    private static final double FEW_KEYS = 0.05;
    private static final double KEPT_PER_JOIN = 0.995;
    private static final double CERTAIN_ENOUGH = 0.8;

    /** Where figures come from. */
    enum Basis {
        PROFILE,
        SAMPLE,
        EXACT
    }

    record Figures(JoinSize size, PathTrust trust, Basis basis) {}

    JoinPath with(Figures better) {
        return new JoinPath(tree, recovers, cells, better);
    }

    JoinSize size() {
        return figures.size();
    }

    PathTrust trust() {
        return figures.trust();
    }

    /** The number of cells that the query reads from the stores and returns. */
    long queryCost() {
        return cells.size() + Math.round(size().rows()) * cells.width();
    }

    /**
     * How likely the path is to mean what was wanted, up to 1: a fan-out, a junction, a bottleneck, a doubtful link and
     * each join count against it.
     */
    double soundness() {
        double weakestLink =
                tree.links().stream().mapToDouble(Link::score).min().orElse(1);
        return Math.min(1, weakestLink / CERTAIN_ENOUGH)
                * Math.pow(KEPT_PER_FAN_OUT, size().weightOfFanOuts())
                * Math.pow(KEPT_PER_JUNCTION, (double) tree.junctions(cells.shownTables()))
                * Math.pow(KEPT_PER_BOTTLENECK, bottlenecks().size())
                * Math.pow(KEPT_PER_JOIN, tree.links().size());
    }

    /**
     * The links from a table that was not asked for to very few rows of its parent. By way of two clerks, all sales lie at
     * two addresses.
     */
    private List<Link> bottlenecks() {
        return tree.links().stream()
                .filter(link -> !cells.shownTables().contains(link.fromTable()))
                .filter(link -> link.overlap().matchedRows() < FEW_KEYS * cells.rows(link.toTable()))
                .toList();
    }

    /** What makes this join give more rows than either table has, in words that follow "the path". */
    List<String> fanOuts() {
        return Stream.concat(
                        size().fanOuts().stream()
                                .map(JoinSize.FanOut::parent)
                                .distinct()
                                .map(table -> "pairs up all rows that share a row of " + table
                                        + ", whether or not they belong together"),
                        tree.links().stream()
                                .filter(link -> link.overlap().multipliesRows())
                                .map(link -> "repeats rows of " + link.fromTable() + ", since "
                                        + (link.bridge() != null
                                                ? "some match several rows of "
                                                : String.join(", ", link.toColumns()) + " is not unique in ")
                                        + link.toTable()))
                .toList();
    }

    /** What sets this path apart, given the other routes that mean the same. */
    String why(List<JoinPath> alike) {
        List<String> reasons = new ArrayList<>();
        if (recovers) {
            reasons.add(String.format(
                    Locale.ROOT, "recovers %,d misspelt references by their nearest key", tree.nearRows()));
        }
        tree.links().stream()
                .filter(link -> link.score() < CERTAIN_ENOUGH)
                .forEach(link ->
                        reasons.add("the link from " + link.fromTable() + " to " + link.toTable() + " is uncertain"));
        tree.links().stream()
                .filter(link -> link.bridge() != null)
                .forEach(link -> reasons.add("joins through " + link.why()));
        if (reasons.isEmpty()) {
            reasons.add(
                    tree.links().isEmpty()
                            ? "needs no join"
                            : tree.links().stream().anyMatch(link -> link.kind().isTyped())
                                    ? "compares values by their type"
                                    : "follows foreign keys");
        }
        bottlenecks()
                .forEach(link -> reasons.add(String.format(
                        Locale.ROOT,
                        "by way of %s it meets only %,d of the %,d rows of %s",
                        link.fromTable(),
                        link.overlap().matchedValues(),
                        cells.rows(link.toTable()),
                        link.toTable())));
        fanOuts().forEach(fanOut -> reasons.add("fan-out: " + fanOut));
        if (!alike.isEmpty()) {
            List<String> others = alike.stream()
                    .flatMap(path -> path.tree.tables().stream())
                    .filter(table -> !tree.tables().contains(table))
                    .distinct()
                    .map(TableName::toString)
                    .toList();
            reasons.add(alike.size() + (alike.size() == 1 ? " other route means" : " other routes mean") + " the same"
                    + (others.isEmpty()
                            ? ""
                            : " (through " + String.join(", ", others.subList(0, Math.min(3, others.size())))
                                    + (others.size() > 3 ? " and more)" : ")")));
        }
        return String.join("; ", reasons);
    }
}
