package dev.weft.mediator.discovery;

import dev.weft.adapters.data.TableName;
import dev.weft.index.Cover;
import dev.weft.linkage.link.Link;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One table, or a tree of joined ones, and the columns in it that stand for the names of a schema.
 *
 * @param covers by the position of the wanted name
 * @param wanted how many names the schema has
 */
record TableGroup(Set<TableName> tables, List<Link> links, Map<Integer, Cover> covers, int wanted) {
    static final double JOIN = 0.95;
    /** For two tables that meet only in a parent, whose rows need not belong together. */
    private static final double FAN_OUT = 0.8;

    private static final double SURE_LINK = 0.8;

    /** From 0 to 1. One name more outweighs all else; then come how well the names match, and how sure the joins are. */
    double score() {
        double strength = 0;
        for (Cover cover : covers.values()) {
            strength += cover.strength();
        }
        double trust = 1;
        for (int at = 0; at < links.size(); at++) {
            trust *= trust(links.get(at), links.subList(0, at));
        }
        return score(covers.size(), strength, trust, wanted);
    }

    static double score(int covered, double strengths, double trust, int wanted) {
        return (covered - 1 + trust * strengths / covered) / wanted;
    }

    /** What is left of a group's quality when a link is added to others. */
    static double trust(Link link, List<Link> others) {
        double trust = JOIN * Math.min(1, link.score() / SURE_LINK);
        for (Link other : others) {
            if (other.toTable().equals(link.toTable())) {
                return trust * FAN_OUT;
            }
        }
        return trust;
    }

    /**
     * This group with more links. Of equal matches the later table's is taken, so that a start which the others make
     * needless ends up covering nothing.
     */
    TableGroup with(List<Link> allLinks, Function<TableName, Map<Integer, Cover>> offers) {
        Set<TableName> joined = new LinkedHashSet<>(tables);
        Map<Integer, Cover> best = new TreeMap<>(covers);
        for (Link link : allLinks.subList(links.size(), allLinks.size())) {
            TableName table = joined.contains(link.fromTable()) ? link.toTable() : link.fromTable();
            joined.add(table);
            offers.apply(table)
                    .forEach((name, cover) -> best.merge(
                            name, cover, (held, other) -> other.strength() >= held.strength() ? other : held));
        }
        return new TableGroup(joined, allLinks, best, wanted);
    }

    /** Whether every table covers a name or joins others. */
    boolean needsAllTables() {
        return bridges().stream().allMatch(table -> linksOf(table).size() > 1);
    }

    /** The tables that cover no name. */
    List<TableName> bridges() {
        List<TableName> bridges = new ArrayList<>(tables);
        covers.values().forEach(cover -> bridges.remove(cover.table()));
        return bridges;
    }

    List<Link> linksOf(TableName table) {
        return links.stream().filter(link -> link.touches(table)).toList();
    }
}
