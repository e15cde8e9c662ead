package dev.weft.mediator.view.delta;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.Upkeep.Kept;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * An aggregate of sums and counts, or of none as for {@code DISTINCT}. It keeps a tally for each group: the keys, the
 * number of rows, and for each call the number of values and, for a sum, their total. The first number says when a group
 * is gone, and the others when a sum is NULL.
 */
final class Grouping implements DeltaOperator {
    private static final RexNode ONE = Literals.of(1L, DataType.BIGINT);

    private final Aggregate node;
    private final DeltaOperator input;
    private final int keys;
    private final RelDataType tallyType;

    Grouping(Aggregate node, DeltaOperator input) {
        if (node.getGroupType() != Aggregate.Group.SIMPLE) {
            throw new MustRebuild("it has grouping sets");
        }
        node.getAggCallList().forEach(Grouping::check);
        this.node = node;
        this.input = input;
        this.keys = node.getGroupCount();
        this.tallyType = tallies(shares(node.getInput(), false)).getRowType();
        if (Types.fields(tallyType).stream().anyMatch(field -> field.type().kind() == DataType.Kind.INTERVAL)) {
            throw new MustRebuild("it groups by intervals");
        }
    }

    private static void check(AggregateCall call) {
        String name = call.getAggregation().getName().toLowerCase(Locale.ROOT);
        DataType type = Types.of(call.getType());
        if (call.isDistinct() || !(isSum(call) || call.getAggregation().getKind() == SqlKind.COUNT)) {
            throw new MustRebuild("it uses " + name + (call.isDistinct() ? "(DISTINCT)" : ""));
        } else if (Delta.isFloating(type)) {
            throw new MustRebuild("it sums floating-point numbers, whose rounding errors would pile up");
        } else if (!type.isNumber()) {
            throw new MustRebuild("it sums intervals");
        }
    }

    private static boolean isSum(AggregateCall call) {
        return call.getAggregation().getKind() == SqlKind.SUM;
    }

    @Override
    public RelNode build(CircuitRun pass) {
        return result(keep(pass, pass.writer().write(tallies(shares(input.build(pass), false)))));
    }

    @Override
    public Step advance(CircuitRun pass) {
        RelNode before = pass.scan(this, tallyType);
        Optional<Patch> patch =
                pass.prepare(this, input.advance(pass).delta().map(change -> change(before, change, pass)));
        RelNode after = keep(pass, pass.apply(this, tallyType));
        return new Step(
                result(before),
                result(after),
                patch.map(some -> new Delta(result(some.delta().weighted()))));
    }

    private RelNode keep(CircuitRun pass, Bag tallies) {
        pass.keep(this, new Kept(tallies, null, null));
        return pass.scan(this, tallyType);
    }

    /** The tallies of the groups that a change meets go, and come again with the change's own added. */
    private Delta change(RelNode before, Delta change, CircuitRun pass) {
        RelNode own = pass.runner().hold(tallies(shares(change.weighted(), true)));
        RelBuilder b = Plans.on(before).push(own);
        b.join(
                JoinRelType.SEMI,
                IntStream.range(0, keys)
                        .mapToObj(key -> Delta.same(b.field(2, 0, key), b.field(2, 1, key)))
                        .toList());
        RelNode met = pass.runner().hold(b.build());
        b.push(tallies(Plans.unionAll(List.of(met, own))));
        if (keys > 0) {
            b.filter(call(">", b.field(keys), Delta.ZERO));
        }
        return Delta.between(met, b.build());
    }

    /** What each row adds to its group's tally. */
    private RelNode shares(RelNode rows, boolean isWeighted) {
        RelBuilder b = Plans.on(rows);
        RexNode weight = isWeighted ? Util.last(b.fields()) : ONE;
        List<RexNode> shares = new ArrayList<>(b.fields(node.getGroupSet()));
        shares.add(weight);
        for (AggregateCall call : node.getAggCallList()) {
            List<RexNode> counts = new ArrayList<>();
            call.getArgList().forEach(argument -> counts.add(b.isNotNull(b.field(argument))));
            if (call.hasFilter()) {
                counts.add(b.field(call.filterArg));
            }
            RexNode times = counts.isEmpty() ? weight : call("case", call("and", counts), weight, Delta.ZERO);
            shares.add(times);
            if (isSum(call)) {
                DataType type = Types.of(call.getType());
                RexNode value = Expressions.cast(b.field(call.getArgList().get(0)), type);
                shares.add(Expressions.cast(isWeighted || call.hasFilter() ? call("*", value, times) : value, type));
            }
        }
        return b.project(shares, List.of(), true).build();
    }

    /** Adds up shares, or tallies, by their keys. */
    private RelNode tallies(RelNode shares) {
        RelBuilder b = Plans.on(shares);
        List<RexNode> summed = Util.skip(b.fields(), keys);
        b.aggregate(
                b.groupKey(ImmutableBitSet.range(keys)),
                summed.stream().map(b::sum).toList());
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, keys));
        List<RexNode> sums = Util.skip(b.fields(), keys);
        for (int at = 0; at < sums.size(); at++) {
            fields.add(Expressions.cast(
                    call("coalesce", sums.get(at), Literals.integer(0)),
                    Types.of(summed.get(at).getType())));
        }
        return b.project(fields, List.of(), true).build();
    }

    /** The aggregate's rows from tallies. A weight that follows them stays. */
    private RelNode result(RelNode tallies) {
        RelBuilder b = Plans.on(tallies);
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, keys));
        int at = keys + 1;
        for (AggregateCall call : node.getAggCallList()) {
            RexNode count = b.field(at++);
            fields.add(
                    isSum(call)
                            ? call("case", call(">", count, Delta.ZERO), b.field(at++), Literals.untypedNull())
                            : count);
        }
        fields.addAll(Util.skip(b.fields(), at));
        return Plans.typed(b.project(fields, List.of(), true).build(), node.getRowType());
    }
}
