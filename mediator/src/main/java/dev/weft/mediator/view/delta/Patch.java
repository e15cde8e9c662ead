package dev.weft.mediator.view.delta;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.BagWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** A {@linkplain Delta#netted netted} delta that is not empty, held in the engine and counted. */
record Patch(Delta delta, long added, long removed) {

    /** Runs a delta. */
    static Optional<Patch> of(Delta delta, PlanRunner runner) {
        RelNode held = runner.hold(delta.netted().weighted());
        if (runner.count(held) == 0) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(held);
        RexNode weight = b.field(delta.width());
        b.aggregate(
                b.groupKey(), b.sum(call("greatest", weight, Delta.ZERO)), b.sum(call("least", weight, Delta.ZERO)));
        List<@Nullable Object> sums = runner.run(b.build()).toList().get(0);
        return Optional.of(new Patch(new Delta(held), whole(sums.get(0)), -whole(sums.get(1))));
    }

    private static long whole(@Nullable Object sum) {
        return ((Number) requireNonNull(sum)).longValue();
    }

    long size() {
        return added + removed;
    }

    long growth() {
        return added - removed;
    }

    /** Writes the rows that come, and the numbers of those that go. */
    Bag applyTo(Bag bag, RelDataType type, BagWriter writer) {
        return apply(bag, type, writer, this::going);
    }

    /** As {@link #applyTo}, for a bag that is known to hold the rows that go. That can save reading most of its columns. */
    Bag applyToResult(Bag bag, RelDataType type, BagWriter writer, PlanRunner runner) {
        return apply(
                bag, type, writer, numbered -> goingByOneField(numbered, runner).orElseGet(() -> going(numbered)));
    }

    private Bag apply(Bag bag, RelDataType type, BagWriter writer, UnaryOperator<RelNode> going) {
        Bag changed = writer.change(
                bag,
                added == 0 ? Optional.empty() : Optional.of(delta.added()),
                removed == 0
                        ? Optional.empty()
                        : Optional.of(going.apply(writer.reader().numbered(bag, type))));
        if (changed.rows() != bag.rows() + growth()) {
            throw new MustRebuild("its stored rows did not match its inputs as they were");
        }
        return writer.compacted(changed, type);
    }

    /** If just as many rows as go share the first whole number with one that does, as they do an id, they are those. */
    private Optional<RelNode> goingByOneField(RelNode numbered, PlanRunner runner) {
        int width = delta.width();
        List<Field> fields = Types.fields(numbered.getRowType());
        return IntStream.range(0, width)
                .filter(at -> fields.get(at).type().isInteger())
                .boxed()
                .findFirst()
                .map(at -> {
                    RelBuilder b = Plans.on(numbered).push(delta.weighted());
                    b.filter(call("<", b.field(width), Delta.ZERO));
                    b.join(JoinRelType.SEMI, Delta.same(b.field(2, 0, at), b.field(2, 1, at)));
                    return runner.hold(b.project(b.field(width)).build());
                })
                .filter(numbers -> runner.count(numbers) == removed);
    }

    /** The numbers of the rows that go. Of equal rows those are the first. */
    private RelNode going(RelNode numbered) {
        int width = delta.width();
        RelBuilder b = Plans.on(numbered).push(delta.weighted());
        b.filter(call("<", b.field(width), Delta.ZERO));
        List<RexNode> stored = Delta.identity(Util.skipLast(b.fields(2, 0)));
        List<RexNode> sought = Delta.identity(Util.skipLast(b.fields(2, 1)));
        List<RexNode> same = new ArrayList<>();
        for (int at = 0; at < stored.size(); at++) {
            same.add(Delta.same(stored.get(at), sought.get(at)));
        }
        b.join(JoinRelType.INNER, same);
        RexNode rank = b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(stored)
                .orderBy(b.field(width))
                .rowsTo(b.currentRow())
                .toRex();
        b.project(b.field(width), rank, b.field(2 * width + 1));
        b.filter(call("<=", b.field(1), call("-", b.field(2))));
        return b.project(b.field(0)).build();
    }
}
