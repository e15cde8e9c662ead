package dev.weft.mediator.planner;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;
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

    /** A sum, count, minimum or maximum to be started in a store. {@code count(*)} has no argument. */
    record Partial(SqlAggFunction function, List<RexNode> arguments) {
        Partial map(UnaryOperator<RexNode> change) {
            return new Partial(function, arguments.stream().map(change).toList());
        }
    }

    PartialAggregation(Estimates estimates) {
        this.estimates = estimates;
    }

    RelNode apply(RelNode node) {
        if (node.getInputs().isEmpty()
                || ((node instanceof Aggregate || node instanceof Join) && Nodes.isPushable(node))) {
            return node;
        }
        RelNode rewritten = Nodes.replaceInputs(node, this::apply);
        if (rewritten instanceof Aggregate aggregate) {
            return TwoPhases.of(aggregate)
                    .flatMap(phases -> below(aggregate.getInput(), phases.keys(), phases.partials(), false)
                            .map(phases::finish))
                    .orElse(aggregate);
        }
        if (rewritten instanceof Join join && !join.getJoinType().projectsRight()) {
            return belowJoin(join, 1, Nodes.fields(join), List.of())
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
            return below(
                    node.getInput(0),
                    keys.stream().map(read).toList(),
                    partials.stream().map(partial -> partial.map(read)).toList(),
                    joined);
        }
        if (node instanceof Filter filter && Terms.isPlain(filter.getCondition())) {
            List<RexNode> more = Stream.concat(Stream.of(filter.getCondition()), keys.stream())
                    .toList();
            return below(filter.getInput(), more, partials, joined).map(rows -> {
                List<RexNode> fields = Nodes.fields(rows);
                return Nodes.project(Nodes.filter(rows, fields.subList(0, 1)), fields.subList(1, fields.size()));
            });
        }
        if (node instanceof Union union && union.all && (!keys.isEmpty() || !joined)) {
            List<Optional<RelNode>> branches = union.getInputs().stream()
                    .map(input -> below(input, retyped(keys, input), retypedPartials(partials, input), joined))
                    .toList();
            List<RelNode> inputs = new ArrayList<>();
            for (RelNode input : union.getInputs()) {
                inputs.add(branches.get(inputs.size())
                        .orElseGet(() -> aggregate(input, retyped(keys, input), retypedPartials(partials, input))));
            }
            return branches.stream().anyMatch(Optional::isPresent)
                    ? Optional.of(LogicalUnion.create(inputs, true))
                    : Optional.empty();
        }
        if (node instanceof Join join) {
            int larger = !join.getJoinType().projectsRight()
                            || estimates.rows(join.getLeft()) >= estimates.rows(join.getRight())
                    ? 0
                    : 1;
            return belowJoin(join, larger, keys, partials)
                    .or(() -> join.getJoinType().projectsRight()
                            ? belowJoin(join, 1 - larger, keys, partials)
                            : Optional.empty());
        }
        return Optional.empty();
    }

    private static List<RexNode> retyped(List<RexNode> terms, RelNode input) {
        return terms.stream()
                .map(term -> Terms.substitute(term, Nodes.fields(input)))
                .toList();
    }

    private static List<Partial> retypedPartials(List<Partial> partials, RelNode input) {
        return partials.stream()
                .map(partial -> new Partial(partial.function(), retyped(partial.arguments(), input)))
                .toList();
    }

    private Optional<RelNode> belowJoin(Join join, int side, List<RexNode> keys, List<Partial> partials) {
        int from = side == 0 ? 0 : Nodes.width(join.getLeft());
        int to = from + Nodes.width(join.getInput(side));
        boolean padded = side == 0
                ? join.getJoinType().generatesNullsOnLeft()
                : join.getJoinType() == JoinRelType.LEFT || join.getJoinType() == JoinRelType.FULL;
        boolean movable = partials.stream()
                .flatMap(partial -> partial.arguments().stream())
                .allMatch(argument -> Terms.isWithin(argument, from, to)
                        && (!padded || Strong.isNull(argument, ImmutableBitSet.range(from, to))));
        if (!movable || !Terms.isPlain(join.getCondition())) {
            return Optional.empty();
        }
        // What the side must still give: whole expressions where it can compute them, else their fields.
        List<RexNode> given = new ArrayList<>();
        Predicate<RexNode> isGiven = term -> Terms.isWithin(term, from, to)
                && !Terms.hasParameters(term)
                && (!padded || term instanceof RexInputRef);
        Stream.concat(keys.stream(), Stream.of(join.getCondition()))
                .forEach(term -> replace(
                        term,
                        isGiven,
                        part -> {
                            if (!given.contains(part)) {
                                given.add(part);
                            }
                            return part;
                        },
                        field -> field));
        UnaryOperator<RexNode> own =
                term -> Terms.substitute(Terms.shift(term, -from), Nodes.fields(join.getInput(side)));
        return below(
                        join.getInput(side),
                        given.stream().map(own).toList(),
                        partials.stream().map(partial -> partial.map(own)).toList(),
                        true)
                .map(rows -> {
                    RelNode left = side == 0 ? rows : join.getLeft();
                    RelNode right = side == 0 ? join.getRight() : rows;
                    int growth = side == 0 ? Nodes.width(rows) - to : 0;
                    UnaryOperator<RexNode> moved = term -> replace(
                            term,
                            isGiven,
                            part -> Terms.shift(Nodes.fields(rows).get(given.indexOf(part)), from),
                            field -> Terms.shift(field, growth));
                    RelNode joined =
                            Nodes.join(left, right, join.getJoinType(), List.of(moved.apply(join.getCondition())));
                    List<RexNode> fields = Nodes.fields(joined);
                    List<RexNode> outputs =
                            new ArrayList<>(retyped(keys.stream().map(moved).toList(), joined));
                    for (int i = 0; i < partials.size(); i++) {
                        RexNode result = fields.get(from + given.size() + i);
                        // A padded row still counts as one.
                        outputs.add(
                                padded && partials.get(i).arguments().isEmpty()
                                        ? Expressions.call("coalesce", result, Literals.of(1L, DataType.BIGINT))
                                        : result);
                    }
                    return Nodes.project(joined, outputs);
                });
    }

    /** The term with its largest chosen parts replaced, and its remaining fields too. */
    private static RexNode replace(
            RexNode term, Predicate<RexNode> chosen, UnaryOperator<RexNode> part, UnaryOperator<RexNode> field) {
        if (chosen.test(term)) {
            return part.apply(term);
        }
        if (term instanceof RexCall call) {
            return call.clone(
                    call.getType(),
                    call.getOperands().stream()
                            .map(operand -> replace(operand, chosen, part, field))
                            .toList());
        }
        return term instanceof RexInputRef ? field.apply(term) : term;
    }

    private Optional<RelNode> inStore(RelNode node, List<RexNode> keys, List<Partial> partials, boolean joined) {
        List<RexNode> columns = RelOptUtil.InputFinder.bits(keys, null).asList().stream()
                .map(Nodes.fields(node)::get)
                .toList();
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
                        .map(key -> replace(
                                key, grouping::contains, part -> fields.get(grouping.indexOf(part)), field -> field));
                return Optional.of(Nodes.project(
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
        RelNode prepared = Nodes.project(input, projected);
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
