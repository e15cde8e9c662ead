package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Traces the operators that append columns to a row: joins, {@code LATERAL} and {@code UNNEST}. */
final class Joins {
    private final Tracer tracer;

    Joins(Tracer tracer) {
        this.tracer = tracer;
    }

    Traced join(Join join, List<AskedMeasure<Integer>> asked) {
        List<RexCall> calls = Reads.questions(join);
        if (join.getJoinType() == JoinRelType.INNER && (!calls.isEmpty() || SubQuery.occursIn(join.getCondition()))) {
            RelNode product = joined(join, join.getLeft(), join.getRight(), Literals.REX.makeLiteral(true));
            return tracer.trace(LogicalFilter.create(product, join.getCondition()), asked);
        }
        if (!calls.isEmpty()) {
            return tracer.trace(askingBeforehand(join, calls.get(0)), asked);
        }
        List<AskedMeasure<RexNode>> restated = asked.stream()
                .map(question -> AskedMeasure.given(Reads.inFields(question, join), join.getCondition(), join))
                .toList();
        Traced own = sides(join, restated.stream().map(AskedMeasure::inColumns).toList());
        return new OtherRows(tracer).withSubQueries(own, restated);
    }

    /** An outer join's condition cannot move above it, so the side that a call is about answers it first. */
    private static RelNode askingBeforehand(Join join, RexCall call) {
        int split = width(join.getLeft());
        ImmutableBitSet read = Reads.of(call.getOperands());
        boolean onLeft = read.length() <= split;
        if (call.getOperands().isEmpty() || (!onLeft && read.nth(0) < split)) {
            throw Reads.untraceable("the condition of an outer join that asks about both of its sides at once");
        }
        RelNode side = join.getInput(onLeft ? 0 : 1);
        RelNode wider = Traced.shaped(
                side, side, Plans.on(side).fields(), List.of(onLeft ? call : RexUtil.shift(call, -split)));
        int added = onLeft ? split : width(join);
        RexNode condition = join.getCondition().accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall other) {
                return other.equals(call) ? new RexInputRef(added, call.getType()) : super.visitCall(other);
            }

            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return RexUtil.shift(column, added, 1);
            }
        });
        RelNode plan = joined(join, onLeft ? wider : join.getLeft(), onLeft ? join.getRight() : wider, condition);
        List<RexNode> columns = new ArrayList<>(Plans.on(plan).fields());
        columns.remove(added);
        return Traced.shaped(plan, join, columns, List.of());
    }

    private Traced sides(Join join, List<AskedMeasure<Integer>> asked) {
        int split = width(join.getLeft());
        Traced left = tracer.trace(join.getLeft(), within(asked, 0, split));
        Traced right = tracer.trace(join.getRight(), within(asked, split, width(join)));
        int between = left.carried().size();
        RelNode plan = joined(join, left.plan(), right.plan(), RexUtil.shift(join.getCondition(), split, between));
        List<RexNode> originals = new ArrayList<>(Plans.on(plan).fields());
        List<RexNode> carried = new ArrayList<>(originals.subList(split, split + between));
        originals.subList(split, split + between).clear();
        carried.addAll(originals.subList(width(join), originals.size()));
        List<List<Factor>> lineages = new ArrayList<>();
        for (int question = 0; question < asked.size(); question++) {
            List<Factor> factors = new ArrayList<>(left.lineages().get(question));
            right.lineages().get(question).forEach(factor -> factors.add(factor.shifted(between)));
            lineages.add(factors);
        }
        return new Traced(Traced.shaped(plan, join, originals.subList(0, width(join)), carried), width(join), lineages);
    }

    Traced unnest(Unnest unnest, List<AskedMeasure<Integer>> asked) {
        int split = width(unnest.getInput());
        List<AskedMeasure<Integer>> restated = asked.stream()
                .map(question ->
                        question.<Integer>restated(column -> column < split ? List.of(column) : unnest.arrays()))
                .toList();
        Traced input = tracer.trace(unnest.getInput(), restated);
        return appended(unnest, input, Plans.withInputs(unnest, List.of(input.plan())));
    }

    /** As a join, whose conditions are the columns that the sub-query is given. Its rows bring their answers along. */
    Traced lateral(Lateral lateral, List<AskedMeasure<Integer>> asked) {
        int split = width(lateral.getInput());
        List<Integer> given = Reads.of(List.of(lateral.query())).asList();
        Traced input = tracer.trace(
                lateral.getInput(),
                within(asked, 0, split).stream()
                        .map(question -> question.and(given, CellPart.JOIN))
                        .toList());
        RelNode rows = tracer.answered(
                SubQuery.of(lateral.query()).orElseThrow().plan(), within(asked, split, width(lateral)));
        RexCall query = SubQuery.call(SubQuery.Use.ROWS, rows, lateral.query().getOperands());
        return appended(lateral, input, new Lateral(input.plan(), query, lateral.isOuter()));
    }

    private static List<AskedMeasure<Integer>> within(List<AskedMeasure<Integer>> asked, int from, int to) {
        return asked.stream()
                .map(question -> AskedMeasure.within(question, from, to))
                .toList();
    }

    /** Reorders a plan that has the input's columns, those that the node appends, and perhaps an answer per question. */
    private static Traced appended(RelNode node, Traced input, RelNode plan) {
        List<RexNode> columns = new ArrayList<>(Plans.on(plan).fields());
        columns.subList(input.width(), width(input.plan())).clear();
        List<RexNode> carried = new ArrayList<>(input.carried());
        List<List<Factor>> lineages = new ArrayList<>(input.lineages());
        for (int question = 0; question < columns.size() - width(node); question++) {
            List<Factor> factors = new ArrayList<>(lineages.get(question));
            factors.add(new Factor.Answer(carried.size()));
            lineages.set(question, factors);
            carried.add(columns.get(width(node) + question));
        }
        return new Traced(Traced.shaped(plan, node, columns, carried), width(node), lineages);
    }

    static RelNode joined(Join join, RelNode left, RelNode right, RexNode condition) {
        return join.copy(join.getTraitSet(), condition, left, right, join.getJoinType(), false);
    }
}
