package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.whole;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * How many clusters of which size a match will find.
 *
 * <p>A random sample seldom holds two rows of one cluster, so each sampled row is compared with all its candidates, and
 * so are the rows that it matches, until its cluster is whole. A cluster of k rows is k times as likely to be met as a
 * single row, so a sampled row stands for 1/k of a cluster.
 *
 * @param sampled the number of rows whose clusters were followed; all of them if the work was small
 * @param clusters their number by size
 * @param complete false if some clusters were still growing when the sample's share of the work was spent
 */
public record Forecast(
        long rows, long comparisons, long sampled, SortedMap<Integer, Double> clusters, boolean complete) {
    private static final long AFFORDABLE_COMPARISONS = 2_000_000;
    private static final int FEWEST_SAMPLED = 300;
    private static final int MOST_SAMPLED = 3_000;
    private static final int MOST_ROUNDS = 8;
    private static final int MOST_GROWTH = 10;
    private static final int SIZES_SHOWN = 5;

    /** It fails if the match is too large to compare. */
    public static Forecast of(Match match, PlanRunner runner) {
        Records records = Records.all(match);
        Pairs pairs = new Pairs(records);
        RelNode rows = records.hold(runner);
        long count = runner.count(rows);
        long comparisons = Workload.check(records, rows, runner);
        RelNode seeds = rows;
        RelNode found;
        boolean complete = true;
        if (comparisons <= AFFORDABLE_COMPARISONS) {
            found = pairs.between(rows, rows);
        } else {
            long affordable = AFFORDABLE_COMPARISONS * count / (2 * comparisons);
            seeds = runner.hold(
                    records.sample(rows, (int) Math.max(FEWEST_SAMPLED, Math.min(MOST_SAMPLED, affordable))));
            List<RelNode> rounds = new ArrayList<>();
            complete = follow(records, pairs, rows, seeds, rounds, runner);
            found = runner.builder().pushAll(rounds).union(true, rounds.size()).build();
        }
        RelNode members = new Run(match, runner, rows, runner.isRemote() ? runner.hold(found) : found).members();
        long sampled = runner.count(seeds);
        RelBuilder b = Plans.on(seeds).push(members);
        b.join(JoinRelType.LEFT, call("=", b.field(2, 0, records.number()), b.field(2, 1, "record")));
        b.aggregate(b.groupKey(b.fields().size() - 1), b.countStar("rows"));
        SortedMap<Integer, Double> sizes = new TreeMap<>();
        for (List<@Nullable Object> row : runner.run(b.build()).toList()) {
            int size = (int) Math.max(1, whole(row.get(0)));
            sizes.put(size, (double) count / sampled / size * whole(row.get(1)));
        }
        return new Forecast(count, comparisons, sampled, sizes, complete);
    }

    /** Adds the pairs that each round finds, and returns whether the last one reached no new row. */
    private static boolean follow(
            Records records, Pairs pairs, RelNode rows, RelNode seeds, List<RelNode> rounds, PlanRunner runner) {
        List<RelNode> seen = new ArrayList<>();
        RelNode reached = seeds;
        long left = MOST_GROWTH * runner.count(seeds);
        while (runner.count(reached) > 0 && runner.count(reached) <= left && rounds.size() < MOST_ROUNDS) {
            left -= runner.count(reached);
            seen.add(reached);
            RelBuilder b = runner.builder();
            RelNode found = runner.hold(b.push(pairs.between(reached, rows))
                    .push(pairs.between(rows, reached))
                    .union(true)
                    .build());
            rounds.add(found);
            b.push(rows);
            b.push(found)
                    .project(b.field(Pairs.LEFT))
                    .push(found)
                    .project(b.field(Pairs.RIGHT))
                    .union(true);
            b.semiJoin(call("=", b.field(2, 0, records.number()), b.field(2, 1, 0)));
            b.pushAll(seen).union(true, seen.size());
            b.antiJoin(call("=", b.field(2, 0, records.number()), b.field(2, 1, records.number())));
            reached = runner.hold(b.build());
        }
        return runner.count(reached) == 0;
    }

    /** In sentences. */
    public List<String> describe() {
        List<String> sizes = new ArrayList<>();
        clusters.subMap(2, SIZES_SHOWN + 1)
                .forEach((size, count) -> sizes.add(String.format(Locale.ROOT, "%,.0f of %d rows", count, size)));
        SortedMap<Integer, Double> larger = clusters.tailMap(SIZES_SHOWN + 1);
        if (!larger.isEmpty()) {
            double count =
                    larger.values().stream().mapToDouble(Double::doubleValue).sum();
            sizes.add(
                    String.format(Locale.ROOT, "%,.0f of more, up to %,d rows", Math.max(1, count), larger.lastKey()));
        }
        List<String> lines = new ArrayList<>();
        lines.add(String.format(Locale.ROOT, "It reads %,d rows and compares at most %,d pairs.", rows, comparisons));
        lines.add(String.format(
                Locale.ROOT,
                "%s: %s. Rows that match nothing: %,.0f.",
                sampled == rows
                        ? "Clusters"
                        : String.format(Locale.ROOT, "Clusters to expect, from a sample of %,d rows", sampled),
                sizes.isEmpty() ? "none" : String.join(", ", sizes),
                clusters.getOrDefault(1, 0.0)));
        if (!complete) {
            lines.add(
                    "Some sampled clusters kept growing, so expect fewer and larger ones. A higher THRESHOLD parts them.");
        }
        return lines;
    }
}
