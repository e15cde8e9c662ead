package dev.weft.linkage.path;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * An estimate of what a join tree returns. Each link's own size is known exactly; links are taken to be independent,
 * except where they meet in one key.
 *
 * @param rowsLost the rows that the result lacks because a reference is NULL or finds no key
 * @param fanOuts the tables where several rows of one table meet several of another, all with all, once for each
 *     such table beyond the largest
 */
public record JoinSize(double rows, double rowsLost, List<FanOut> fanOuts) {
    /** One table's part in a fan-out: each row that meets it in the parent comes so many times, on average. */
    public record FanOut(TableName parent, double times) {}

    /** How many fan-outs there are, where one that only a few rows take part in counts for little. */
    public double weightOfFanOuts() {
        return fanOuts.stream()
                .mapToDouble(fanOut -> Math.min(1, fanOut.times() - 1))
                .sum();
    }

    public static JoinSize of(JoinTree tree, Function<TableName, TableProfile> profiles) {
        double rows = (double) profiles.apply(tree.tables().get(0)).rows();
        double kept = 1;
        double ifAllMatched = rows;
        for (int at = 0; at < tree.links().size(); at++) {
            Link link = tree.links().get(at);
            double children =
                    (double) Math.max(1, profiles.apply(link.fromTable()).rows());
            double parents = (double) Math.max(1, profiles.apply(link.toTable()).rows());
            boolean towardsParent = tree.tables().get(at + 1).equals(link.toTable());
            rows *= (double) link.overlap().joinedRows() / (towardsParent ? children : parents);
            ifAllMatched *= towardsParent ? 1 : children / parents;
            kept *= Math.min(1, (double) link.overlap().matchedRows() / children);
        }
        for (List<Link> links : byParent(tree.links(), table -> table).values()) {
            rows *= skew(links, profiles);
        }
        return new JoinSize(rows, kept == 0 ? ifAllMatched : rows / kept - rows, fanOuts(tree));
    }

    /** Tables that pair up one to one count as one parent. */
    private static List<FanOut> fanOuts(JoinTree tree) {
        Map<TableName, TableName> first = new HashMap<>();
        for (int at = 0; at < tree.links().size(); at++) {
            Link link = tree.links().get(at);
            TableName added = tree.tables().get(at + 1);
            TableName earlier = added.equals(link.toTable()) ? link.fromTable() : link.toTable();
            if (!link.overlap().isManyToOne()) {
                first.put(added, first.getOrDefault(earlier, earlier));
            }
        }
        List<Link> converging = tree.links().stream()
                .filter(link -> link.overlap().isManyToOne())
                .toList();
        return byParent(converging, table -> first.getOrDefault(table, table)).values().stream()
                .flatMap(links -> links.stream()
                        .map(link -> new FanOut(
                                link.toTable(),
                                (double) link.overlap().matchedRows()
                                        / link.overlap().matchedValues()))
                        .sorted(Comparator.comparingDouble(FanOut::times).reversed())
                        .skip(1))
                .toList();
    }

    private static Map<TableName, List<Link>> byParent(List<Link> links, UnaryOperator<TableName> parent) {
        return links.stream().collect(groupingBy(link -> parent.apply(link.toTable()), TreeMap::new, toList()));
    }

    /** How many times more rows the links into one key give than if each spread evenly over it, from the sketches. */
    private static double skew(List<Link> links, Function<TableName, TableProfile> profiles) {
        Link first = links.get(0);
        if (links.size() == 1
                || first.toColumns().size() > 1
                || links.stream()
                        .anyMatch(link ->
                                !link.kind().isEquality() || !link.toColumns().equals(first.toColumns()))) {
            return 1;
        }
        SetSketch key = profiles.apply(first.toTable())
                .columnsNamed(first.toColumns())
                .get(0)
                .sketch();
        List<SetSketch> children = links.stream()
                .map(link -> profiles.apply(link.fromTable())
                        .columnsNamed(link.fromColumns())
                        .get(0))
                .map(ColumnProfile::sketch)
                .toList();
        long limit = children.stream().mapToLong(SetSketch::limit).min().orElseThrow();
        double[] totals = new double[children.size()];
        double together = 0;
        int sampled = 0;
        for (; sampled < key.size() && key.hashAt(sampled) <= limit; sampled++) {
            double product = 1;
            for (int child = 0; child < totals.length; child++) {
                double rows = (double) children.get(child).rowsOf(key.hashAt(sampled));
                totals[child] += rows;
                product *= rows;
            }
            together += product;
        }
        double evenly = sampled;
        for (double total : totals) {
            evenly *= total / Math.max(1, sampled);
        }
        // A sample in which nothing meets proves nothing unless it is the whole key.
        return evenly == 0 || (together == 0 && !key.isComplete()) ? 1 : together / evenly;
    }
}
