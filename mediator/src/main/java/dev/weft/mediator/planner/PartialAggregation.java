package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableIntList;

/**
 * Has a store aggregate its rows below a join or union that it cannot do, so that fewer rows move.
 *
 * <pre>
 * sum(x) BY c.name (a.orders JOIN b.customers c)      sum(s) BY c.name ((sum(x) s BY customer (a.orders)) JOIN c)
 * </pre>
 *
 * <p>The store groups by everything that is still needed above, so a group's rows all fare alike there. It would be
 * wrong for a sum over columns of both sides, or for a median. The right side of a semi or anti join is made distinct
 * in the same way.
 */
final class PartialAggregation {
    private static final double LEAST_ROWS = 1000;
    private static final double LEAST_REDUCTION = 3;

    private final Estimates estimates;

    PartialAggregation(Estimates estimates) {
        this.estimates = estimates;
    }

    RelNode apply(RelNode node) {
        if (node.getInputs().isEmpty()
                || ((node instanceof Aggregate || node instanceof Join) && Nodes.isPushable(node))) {
            return node;
        }
        RelNode rewritten = Plans.replaceInputs(node, this::apply);
        if (rewritten instanceof Aggregate aggregate) {
            return TwoPhases.of(aggregate)
                    .flatMap(phases -> below(aggregate.getInput(), phases.keys(), phases.partials(), false)
                            .map(phases::finish))
                    .orElse(aggregate);
        }
        if (rewritten instanceof Join join && !join.getJoinType().projectsRight()) {
            return belowJoin(join, false, Nodes.fields(join), List.of())
                    .map(distinct -> Nodes.projectLike(join, distinct, Nodes.fields(distinct)))
                    .orElse(join);
        }
        return rewritten;
    }

    /** The node's rows, partly aggregated in some store: the keys' values, then each partial result. */
    private Optional<RelNode> below(RelNode node, List<RexNode> keys, List<Partial> partials, boolean joined) {
        if (Nodes.isPushable(node)) {
            return inStore(node, keys, partials, joined);
        }
        if (Nodes.isTransparent(node)) {
            UnaryOperator<RexNode> read = term -> Terms.substitute(term, Nodes.expressions(node));
            return below(node.getInput(0), keys.stream().map(read).toList(), Partial.map(partials, read), joined);
        }
        if (node instanceof Filter filter && Terms.isPlain(filter.getCondition())) {
            List<RexNode> more = Stream.concat(Stream.of(filter.getCondition()), keys.stream())
                    .toList();
            return below(filter.getInput(), more, partials, joined).map(rows -> {
                List<RexNode> fields = Nodes.fields(rows);
                return Plans.project(Nodes.filter(rows, fields.subList(0, 1)), fields.subList(1, fields.size()));
            });
        }
        if (node instanceof Union union && union.all && (!keys.isEmpty() || !joined)) {
            return belowUnion(union, keys, partials, joined);
        }
        if (!(node instanceof Join join)) {
            return Optional.empty();
        }
        if (!join.getJoinType().projectsRight()) {
            return belowJoin(join, true, keys, partials);
        }
        boolean leftIsLarger = estimates.rows(join.getLeft()) >= estimates.rows(join.getRight());
        return belowJoin(join, leftIsLarger, keys, partials).or(() -> belowJoin(join, !leftIsLarger, keys, partials));
    }

    /** If some store aggregates its branch, the engine does the other branches. */
    private Optional<RelNode> belowUnion(Union union, List<RexNode> keys, List<Partial> partials, boolean joined) {
        List<RelNode> branches = new ArrayList<>();
        boolean inSomeStore = false;
        for (RelNode input : union.getInputs()) {
            UnaryOperator<RexNode> read = term -> Terms.substitute(term, Nodes.fields(input));
            List<RexNode> ownKeys = keys.stream().map(read).toList();
            List<Partial> ownPartials = Partial.map(partials, read);
            Optional<RelNode> pushed = below(input, ownKeys, ownPartials, joined);
            inSomeStore |= pushed.isPresent();
            branches.add(pushed.orElseGet(() -> aggregate(input, ownKeys, ownPartials)));
        }
        return inSomeStore ? Optional.of(LogicalUnion.create(branches, true)) : Optional.empty();
    }

    private Optional<RelNode> belowJoin(Join join, boolean left, List<RexNode> keys, List<Partial> partials) {
        JoinSide side = new JoinSide(join, left, keys);
        if (!Terms.isPlain(join.getCondition())
                || !partials.stream()
                        .flatMap(partial -> partial.arguments().stream())
                        .allMatch(side::canAggregate)) {
            return Optional.empty();
        }
        return below(side.input(), side.grouping(), Partial.map(partials, side::own), true)
                .map(groups -> side.joinGroups(groups, partials));
    }

    private Optional<RelNode> inStore(RelNode node, List<RexNode> keys, List<Partial> partials, boolean joined) {
        List<RexNode> columns = Nodes.fields(node, RelOptUtil.InputFinder.bits(keys, null));
        // A store that cannot compute the keys may still group by their columns.
        for (List<RexNode> grouping : List.of(keys, columns)) {
            // With no key, an empty table would still give a row.
            boolean sound = !grouping.isEmpty() || (keys.isEmpty() && !joined);
            boolean pays =
                    estimates.rows(node) >= Math.max(LEAST_ROWS, LEAST_REDUCTION * estimates.distinct(node, grouping));
            RelNode rows = aggregate(node, grouping, partials);
            if (sound && pays && Nodes.isPushable(rows)) {
                List<RexNode> fields = Nodes.fields(rows);
                Stream<RexNode> values = keys.stream()
                        .map(key -> Terms.replaceParts(
                                key, grouping::contains, part -> fields.get(grouping.indexOf(part)), field -> field));
                return Optional.of(Plans.project(
                        rows,
                        Stream.concat(values, fields.stream().skip(grouping.size()))
                                .toList()));
            }
        }
        return Optional.empty();
    }

    private static RelNode aggregate(RelNode input, List<RexNode> keys, List<Partial> partials) {
        List<RexNode> projected = new ArrayList<>(keys);
        partials.forEach(partial -> projected.addAll(partial.arguments()));
        RelNode prepared = Plans.project(input, projected);
        List<AggregateCall> calls = new ArrayList<>();
        int next = keys.size();
        for (Partial partial : partials) {
            calls.add(Nodes.call(
                    partial.function(),
                    ImmutableIntList.range(next, next + partial.arguments().size()),
                    prepared,
                    keys.size()));
            next += partial.arguments().size();
        }
        return Nodes.aggregate(prepared, keys.size(), calls);
    }
}
