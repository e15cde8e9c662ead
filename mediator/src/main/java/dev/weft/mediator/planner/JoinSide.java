package dev.weft.mediator.planner;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * One input of a join that is to be grouped: what the join and the keys above it still need from it, and the join
 * over those groups.
 */
final class JoinSide {
    private final Join join;
    private final boolean left;
    private final int from;
    private final int to;

    /** Whether an outer join makes up rows of NULLs for this side. */
    private final boolean padded;

    private final List<RexNode> keys;

    /** What the side must still give, over the join's fields: whole expressions where it can, else their fields. */
    private final List<RexNode> given;

    /** {@code keys} are the terms that are needed above the join. */
    JoinSide(Join join, boolean left, List<RexNode> keys) {
        this.join = join;
        this.left = left;
        this.keys = keys;
        this.from = left ? 0 : Nodes.width(join.getLeft());
        this.to = from + Nodes.width(input());
        JoinRelType type = join.getJoinType();
        this.padded = left ? type.generatesNullsOnLeft() : type == JoinRelType.LEFT || type == JoinRelType.FULL;
        this.given = Stream.concat(keys.stream(), Stream.of(join.getCondition()))
                .flatMap(this::givenParts)
                .distinct()
                .toList();
    }

    RelNode input() {
        return left ? join.getLeft() : join.getRight();
    }

    /** Whether the side can aggregate this argument. A made-up row must add nothing to the result. */
    boolean canAggregate(RexNode argument) {
        return Terms.isWithin(argument, from, to)
                && (!padded || Strong.isNull(argument, ImmutableBitSet.range(from, to)));
    }

    /** What the side must be grouped by, over its own fields. */
    List<RexNode> grouping() {
        return given.stream().map(this::own).toList();
    }

    /** A term over the join's fields, said over the side's. */
    RexNode own(RexNode term) {
        return Terms.substitute(Terms.shift(term, -from), Nodes.fields(input()));
    }

    /** The join with the side's groups in its place. It gives the keys, then the partial results. */
    RelNode joinGroups(RelNode groups, List<Partial> partials) {
        RelNode joined = Nodes.join(
                left ? groups : join.getLeft(),
                left ? join.getRight() : groups,
                join.getJoinType(),
                List.of(moved(join.getCondition(), groups)));
        List<RexNode> fields = Nodes.fields(joined);
        List<RexNode> outputs = new ArrayList<>();
        keys.forEach(key -> outputs.add(Terms.substitute(moved(key, groups), fields)));
        for (int i = 0; i < partials.size(); i++) {
            RexNode result = fields.get(from + given.size() + i);
            boolean countsMadeUpRows = padded && partials.get(i).arguments().isEmpty();
            outputs.add(
                    countsMadeUpRows ? Expressions.call("coalesce", result, Literals.of(1L, DataType.BIGINT)) : result);
        }
        return Plans.project(joined, outputs);
    }

    private RexNode moved(RexNode term, RelNode groups) {
        int growth = left ? Nodes.width(groups) - to : 0;
        return Terms.replaceParts(
                term,
                this::isGiven,
                part -> Terms.shift(Nodes.fields(groups).get(given.indexOf(part)), from),
                field -> Terms.shift(field, growth));
    }

    private Stream<RexNode> givenParts(RexNode term) {
        if (isGiven(term)) {
            return Stream.of(term);
        }
        return term instanceof RexCall call ? call.getOperands().stream().flatMap(this::givenParts) : Stream.of();
    }

    private boolean isGiven(RexNode term) {
        return Terms.isWithin(term, from, to) && !Terms.hasParameters(term) && (!padded || term instanceof RexInputRef);
    }
}
