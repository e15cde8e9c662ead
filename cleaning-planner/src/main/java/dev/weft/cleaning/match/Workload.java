package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.whole;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * How many comparisons a pass needs, counted before any is made.
 *
 * @param largest those of its largest block
 */
record Workload(long comparisons, long largest) {
    /** About those of 10,000 rows with each other. */
    static final long MOST_IN_A_BLOCK = 50_000_000;

    /** A pass may need more than one block may, as long as it stays in proportion to the rows. */
    static final long MOST_A_ROW = 500;

    /** The candidates of all passes, at most. It fails if a pass has too many. */
    static long check(Records records, RelNode rows, PlanRunner runner) {
        long count = runner.count(rows);
        long all = 0;
        for (Pass pass : records.match().passes()) {
            if (pass instanceof Pass.Neighbourhood sorted) {
                all += count * Math.min(count, sorted.window() - 1L);
                continue;
            }
            Workload work = of(records, rows, records.keys(pass), runner);
            if (!work.fits(count)) {
                throw new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The match " + records.match().name() + " is too large to compare. "
                                + work.excess(records, rows, pass, runner) + " "
                                + BetterKey.advice(records, pass, runner));
            }
            all += work.comparisons();
        }
        return all;
    }

    static Workload of(Records records, RelNode rows, List<Integer> keys, PlanRunner runner) {
        RelBuilder b = blocks(records, rows, keys);
        b.aggregate(b.groupKey(), b.sum(b.field(0)), b.max(b.field(0)));
        List<@Nullable Object> row = runner.run(b.build()).toList().get(0);
        return new Workload(whole(row.get(0)), whole(row.get(1)));
    }

    /** The one of the {@link #blocks} that needs the most comparisons. */
    static RelNode largestBlock(Records records, RelNode rows, List<Integer> keys) {
        RelBuilder b = blocks(records, rows, keys);
        return b.sortLimit(0, 1, b.fields().stream().map(b::desc).toList()).build();
    }

    /** For each block its comparisons, its rows and its keys. */
    private static RelBuilder blocks(Records records, RelNode rows, List<Integer> keys) {
        RelBuilder b = Plans.on(rows);
        b.filter(b.fields(keys).stream().map(key -> call("is not null", key)).toList());
        List<Integer> distinct = keys.stream().distinct().toList();
        b.aggregate(
                b.groupKey(b.fields(distinct)),
                b.countStar("rows"),
                b.countStar("left").filter(call("is true", b.field(records.role(0)))),
                b.countStar("right").filter(call("is true", b.field(records.role(1)))));
        RexNode size = b.field(distinct.size());
        RexNode across = call("*", b.field(distinct.size() + 1), b.field(distinct.size() + 2));
        RexNode within = call("/", call("*", size, call("-", size, Literals.integer(1))), Literals.integer(2));
        List<RexNode> fields = new ArrayList<>(List.of(call("least", across, within), size));
        fields.addAll(b.fields().subList(0, distinct.size()));
        return b.project(fields);
    }

    boolean fits(long rows) {
        return largest <= MOST_IN_A_BLOCK && comparisons <= mostInAPass(rows);
    }

    private static long mostInAPass(long rows) {
        return Math.max(MOST_IN_A_BLOCK, MOST_A_ROW * rows);
    }

    private String excess(Records records, RelNode rows, Pass pass, PlanRunner runner) {
        long count = runner.count(rows);
        if (pass.keys().isEmpty()) {
            return String.format(
                    Locale.ROOT,
                    "All pairs of %,d rows are %,d comparisons, and the limit is %,d.",
                    count,
                    comparisons,
                    MOST_IN_A_BLOCK);
        } else if (largest <= MOST_IN_A_BLOCK) {
            return String.format(
                    Locale.ROOT,
                    "%s needs %,d comparisons, and the limit for %,d rows is %,d.",
                    pass.title(),
                    comparisons,
                    count,
                    mostInAPass(count));
        }
        List<@Nullable Object> block = runner.run(largestBlock(records, rows, records.keys(pass)))
                .toList()
                .get(0);
        return String.format(
                Locale.ROOT,
                "Under %s, the block %s has %,d rows, which are %,d comparisons. The limit for a block is %,d.",
                pass.title(),
                block.stream().skip(2).map(key -> "'" + key + "'").collect(Collectors.joining(", ")),
                whole(block.get(1)),
                largest,
                MOST_IN_A_BLOCK);
    }
}
