package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.match.Pairs.LEFT;
import static dev.weft.cleaning.match.Pairs.RIGHT;
import static dev.weft.cleaning.match.Pairs.SCORE;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.algebra.Windows;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds what {@link Clusters} does in a series of plans, for pairs that are too far away to stream by. Each round rewrites
 * the pairs, until each one joins a cluster's first record to another of its records. A round reads its input once, so that
 * several fit in one statement.
 */
final class ClusterRounds {
    /** Enough for the usual cluster, in which most records are alike. Later statements have twice as many. */
    private static final int FIRST_ROUNDS = 2;

    /** Rivals may be settled only one a round. Those that outlast this many statements are streamed. */
    private static final int MOST_STATEMENTS_ON_RIVALS = 3;

    private final Match match;
    private final PlanRunner runner;
    private final boolean oneToOne;

    ClusterRounds(Match match, PlanRunner runner) {
        this.match = match;
        this.runner = runner;
        oneToOne = match.clustering() == Match.Clustering.STABLE_MATCHING;
    }

    /** The {@link Clusters#members} that held pairs make of this many records. */
    RelNode members(RelNode found, long records) {
        UnaryOperator<RelNode> round = oneToOne ? ClusterRounds::withoutLosers : pairs -> hooked(shortened(pairs));
        RelNode pairs = found;
        for (int statements = 0; runner.count(withRivals(pairs, true)) > 0; statements++) {
            if (oneToOne && statements == MOST_STATEMENTS_ON_RIVALS) {
                Clusters rest = Clusters.of(match, records, withRivals(pairs, true), runner);
                return runner.hold(Plans.on(members(withRivals(pairs, false)))
                        .push(runner.hold(rest.members()))
                        .union(true)
                        .build());
            }
            for (int left = statements == 0 ? FIRST_ROUNDS : 2 * FIRST_ROUNDS; left > 0; left--) {
                pairs = round.apply(pairs);
            }
            pairs = runner.hold(pairs);
        }
        return runner.hold(members(pairs));
    }

    private static RelNode members(RelNode settled) {
        RelBuilder b = ends(settled);
        b.project(last(b), b.field(LEFT)).distinct();
        return b.project(
                        List.of(b.field(0), b.field(1), over(b, "count", b.field(0), b.field(1))),
                        Clusters.FIELDS.stream().map(Field::name).toList())
                .build();
    }

    /** The pairs with a record that is in another pair as well, as only a root may be; or else all the other pairs. */
    private RelNode withRivals(RelNode pairs, boolean wanted) {
        RelBuilder b = ends(pairs);
        RexNode shared = call(">", over(b, "count", last(b), last(b)), Literals.integer(1));
        b.projectPlus(oneToOne ? shared : call("and", shared, call("=", last(b), b.field(RIGHT))));
        int width = pairs.getRowType().getFieldCount();
        b.aggregate(b.groupKey(b.fields().subList(0, width)), any(b, last(b)));
        return b.filter(wanted ? last(b) : b.not(last(b))).build();
    }

    /**
     * Joins each record's later partners to the first of it and all its partners, which halves a chain. With {@link #hooked}
     * these are the large and the small star of Kiveris and others, "Connected Components in MapReduce and Beyond".
     */
    private static RelNode shortened(RelNode pairs) {
        RelBuilder b = ends(pairs);
        b.project(over(b, "min", b.field(LEFT), last(b)), b.field(RIGHT), last(b));
        b.filter(call("<>", b.field(RIGHT), last(b)));
        return b.project(b.field(LEFT), b.field(RIGHT)).distinct().build();
    }

    /** Joins each record and its earlier partners to the first of those. */
    private static RelNode hooked(RelNode pairs) {
        RelBuilder b = Plans.on(pairs);
        b.projectPlus(over(b, "min", b.field(LEFT), b.field(RIGHT)));
        RexNode other = call("case", call("=", b.field(LEFT), last(b)), b.field(RIGHT), b.field(LEFT));
        return b.project(last(b), other).distinct().build();
    }

    /** A pair that is the best of both its records wins, and their other pairs go. */
    private static RelNode withoutLosers(RelNode pairs) {
        RelBuilder b = ends(pairs);
        RexNode record = last(b);
        b.projectPlus(Windows.rowNumber(b, List.of(record), Clusters.bestFirst(b)));
        b.projectPlus(call("=", over(b, "max", last(b), b.field(LEFT), b.field(RIGHT)), Literals.integer(1)));
        RexNode wins = last(b);
        b.projectPlus(call("and", over(b, "bool_or", wins, record), b.not(wins)));
        b.aggregate(b.groupKey(LEFT, RIGHT, SCORE), any(b, last(b)));
        return b.filter(b.not(last(b)))
                .project(b.fields().subList(0, SCORE + 1))
                .build();
    }

    /** Each pair twice, followed once by each of its records. */
    private static RelBuilder ends(RelNode pairs) {
        RelBuilder b = Plans.on(pairs);
        b.projectPlus(call("array", b.field(LEFT), b.field(RIGHT)));
        int array = b.fields().size() - 1;
        b.push(new Unnest(b.build(), List.of(array)));
        return b.projectExcept(b.field(array));
    }

    /** The field that was added last. */
    private static RexNode last(RelBuilder b) {
        return b.field(b.fields().size() - 1);
    }

    private static RelBuilder.AggCall any(RelBuilder b, RexNode condition) {
        return b.aggregateCall(Aggregates.named("bool_or"), condition);
    }

    private static RexNode over(RelBuilder b, String aggregate, RexNode argument, RexNode... partition) {
        return Windows.across(List.of(partition), b.aggregateCall(Aggregates.named(aggregate), argument));
    }
}
