package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.RangeJoins;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableIntList;

/**
 * Orders a tree of inner joins that spans stores.
 *
 * <pre>
 * (a.orders JOIN b.parts) JOIN a.lines      (a.orders JOIN a.lines) JOIN b.parts
 * </pre>
 *
 * <p>Tables of one store are joined first, so that the store can do it, unless their join is much larger than they
 * are. Then the two parts with the smallest join are joined, again and again. Outer joins are not reordered: moving a
 * table across one changes which rows are padded with NULL.
 */
final class JoinOrdering {
    /** How many times larger than its inputs a join may be and still be worth fetching in their place. */
    private static final double MOST_GROWTH = 2;

    private final Estimates estimates;

    /** Some of the graph's inputs, joined. {@code fields} are the graph's numbers for the node's fields. */
    private record Group(RelNode node, List<Integer> fields) {
        RexNode read(RexNode term) {
            return Terms.substitute(
                    term,
                    field -> RexInputRef.of(fields.indexOf(field.getIndex()), node.getRowType()),
                    parameter -> parameter);
        }

        boolean covers(RexNode term) {
            return fields.containsAll(Terms.fields(term).asList());
        }
    }

    private record Candidate(Group left, Group right, Group joined, boolean connected, boolean inStore, double rows) {}

    JoinOrdering(Estimates estimates) {
        this.estimates = estimates;
    }

    RelNode apply(RelNode node) {
        if (node.getInputs().isEmpty()
                || (node instanceof Join && !estimates.hasLargeRangeJoin(node) && Nodes.isPushable(node))) {
            return node;
        }
        if (!JoinGraph.isInnerJoin(node)) {
            return Plans.replaceInputs(node, this::apply);
        }
        JoinGraph graph = new JoinGraph(node);
        List<Group> groups = new ArrayList<>();
        int offset = 0;
        for (RelNode input : graph.inputs()) {
            List<Integer> fields = ImmutableIntList.range(offset, offset + Nodes.width(input));
            List<RexNode> own = graph.impliedFor(offset, offset + fields.size());
            groups.add(
                    new Group(apply(own.isEmpty() ? input : FilterPushdown.apply(Nodes.filter(input, own))), fields));
            offset += fields.size();
        }
        Group all = joinAll(graph, groups);
        return Nodes.projectLike(
                node, all.node(), graph.outputs().stream().map(all::read).toList());
    }

    private Group joinAll(JoinGraph graph, List<Group> inputs) {
        Comparator<Candidate> best = Comparator.comparing((Candidate each) -> !each.inStore())
                .thenComparing(each -> !each.connected())
                .thenComparingDouble(Candidate::rows);
        List<Group> groups = new ArrayList<>();
        List<Candidate> candidates = new ArrayList<>();
        Deque<Group> arriving = new ArrayDeque<>(inputs);
        while (true) {
            for (Group next = arriving.poll(); next != null; next = arriving.poll()) {
                for (Group other : groups) {
                    candidates.add(candidate(graph, other, next));
                }
                groups.add(next);
            }
            if (groups.size() == 1) {
                return groups.get(0);
            }
            Candidate chosen = Collections.min(candidates, best);
            List<Group> used = List.of(chosen.left(), chosen.right());
            groups.removeAll(used);
            candidates.removeIf(each -> used.contains(each.left()) || used.contains(each.right()));
            arriving.add(chosen.joined());
        }
    }

    private Candidate candidate(JoinGraph graph, Group first, Group second) {
        boolean inOrder = estimates.rows(first.node()) >= estimates.rows(second.node());
        Group left = inOrder ? first : second;
        Group right = inOrder ? second : first;
        List<Integer> fields =
                Stream.concat(left.fields().stream(), right.fields().stream()).toList();
        Group both = new Group(Nodes.join(left.node(), right.node(), JoinRelType.INNER, List.of()), fields);
        List<RexNode> on = new ArrayList<>();
        List<RexNode> after = new ArrayList<>();
        graph.equalitiesBetween(left.fields(), right.fields()).forEach(equality -> on.add(both.read(equality)));
        for (RexNode condition : graph.conditions()) {
            if (both.covers(condition) && !left.covers(condition) && !right.covers(condition)) {
                // What a store may refuse stays out of the join, which it can then still do.
                (isJoinKey(condition) ? on : after).add(both.read(condition));
            }
        }
        boolean connected = !on.isEmpty();
        if (!connected) {
            // A store that refuses the range must not be asked for all pairs instead.
            after.stream()
                    .filter(Terms::isPlain)
                    .forEach(condition -> on.addAll(RangeJoins.ends((Join) both.node(), condition)));
            after.removeAll(on);
        }
        RelNode join = Nodes.join(left.node(), right.node(), JoinRelType.INNER, on);
        RelNode joined = Nodes.filter(join, after);
        double rows = estimates.rows(joined);
        boolean inStore = connected
                && rows <= MOST_GROWTH * (estimates.rows(left.node()) + estimates.rows(right.node()))
                && Nodes.isPushable(join);
        return new Candidate(left, right, new Group(joined, fields), connected, inStore, rows);
    }

    /** An equality, or one end of a range that the engine joins by sorting. */
    private static boolean isJoinKey(RexNode condition) {
        return condition instanceof RexCall call
                && Terms.isPlain(call)
                && (call.isA(SqlKind.EQUALS)
                        || call.getOperands().stream().anyMatch(side -> Function.is(side, Comparisons.RANGE_BOUND)));
    }
}
