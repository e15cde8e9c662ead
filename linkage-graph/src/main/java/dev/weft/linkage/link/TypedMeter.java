package dev.weft.linkage.link;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.Operations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Counts exactly how far a typed column lies in a key or in blocks. Each answer is empty if a table cannot be read. */
final class TypedMeter {
    private static final double MOST_BACKWARDS = 0.05;

    private final PlanRunner runner;
    private final OverlapMeter meter;
    private final Map<Object, Optional<RelNode>> held = new HashMap<>();
    private final Map<Object, Boolean> ranges = new HashMap<>();

    TypedMeter(PlanRunner runner, OverlapMeter meter) {
        this.runner = runner;
        this.meter = meter;
    }

    Optional<Overlap> same(TypedColumn column, TypedColumn key) {
        if (column.forms().isComplete() && key.forms().isComplete()) {
            return Optional.of(withMisfits(column, OverlapMeter.compare(column.forms(), key.forms())));
        }
        return forms(column).flatMap(from -> forms(key).map(to -> withMisfits(column, meter.join(from, to))));
    }

    /**
     * Walks through the addresses and the blocks' ends in order, and keeps count of the open blocks. Unlike a join, this
     * takes no longer where blocks overlap.
     */
    Optional<Overlap> memberOf(TypedColumn column, Blocks blocks) {
        return forms(column)
                .flatMap(addresses -> ends(blocks).map(ends -> {
                    RelBuilder b = runner.builder();
                    RexNode none = Literals.of(0L, DataType.BIGINT);
                    b.push(addresses).project(b.field(0), Literals.integer(1), none, b.field(1));
                    b.push(ends).filter(call("<=", b.field(0), b.field(1)));
                    b.project(b.field(0), Literals.integer(0), b.field(2), none);
                    b.push(ends).filter(call("<=", b.field(0), b.field(1)));
                    b.project(b.field(1), Literals.integer(2), call("-", none, b.field(2)), none);
                    b.union(true, 3);
                    RexNode open = b.sum(b.field(2))
                            .over()
                            .orderBy(b.field(0), b.field(1))
                            .rowsTo(b.currentRow())
                            .toRex();
                    b.project(b.field(3), open);
                    b.filter(call(">", b.field(0), none));
                    RexNode inside = call(">", b.field(1), none);
                    b.aggregate(
                            b.groupKey(),
                            b.sum(b.field(0)),
                            b.sum(b.field(0)).filter(inside),
                            b.count(),
                            b.count().filter(inside),
                            b.sum(call("*", b.field(0), Expressions.cast(b.field(1), DataType.BIGINT))));
                    return withMisfits(column, OverlapMeter.overlap(meter.sums(b.build())));
                }));
    }

    /** Whether most rows span something and hardly any runs backwards, unlike a sender's and a receiver's address. */
    boolean areRanges(Blocks blocks) {
        return blocks.columns().size() == 1
                || ranges.computeIfAbsent(
                        name(blocks),
                        unused -> ends(blocks)
                                .map(ends -> {
                                    RelBuilder b = runner.builder().push(ends);
                                    b.aggregate(
                                            b.groupKey(),
                                            b.count(),
                                            b.count().filter(call("<", b.field(0), b.field(1))),
                                            b.count().filter(call(">", b.field(0), b.field(1))));
                                    long[] sums = meter.sums(b.build());
                                    return 2 * sums[1] >= sums[0]
                                            && (double) sums[2] <= MOST_BACKWARDS * (double) sums[0];
                                })
                                .orElse(false));
    }

    /** A misfit is a row that finds no partner. */
    private static Overlap withMisfits(TypedColumn column, Overlap overlap) {
        return new Overlap(
                Math.max(column.column().values(), overlap.rows()),
                overlap.matchedRows(),
                overlap.values(),
                overlap.matchedValues(),
                overlap.joinedRows());
    }

    /** The normal forms, each with its number of rows. */
    private Optional<RelNode> forms(TypedColumn column) {
        TableName table = column.table().name();
        String name = column.column().name();
        return held.computeIfAbsent(
                new ColumnName(table, name),
                unused -> meter.counts(table, List.of(name)).map(counts -> {
                    RelBuilder b = runner.builder().push(counts);
                    b.project(Operations.normalForm(column.type(), b.field(0)), b.field(1));
                    b.aggregate(b.groupKey(0), b.sum(b.field(1)));
                    b.project(b.field(0), Expressions.cast(b.field(1), DataType.BIGINT));
                    return runner.share(b.build());
                }));
    }

    /** The first and last address of each block, and its number of rows. */
    private Optional<RelNode> ends(Blocks blocks) {
        return held.computeIfAbsent(
                name(blocks),
                unused -> meter.counts(blocks.table().name(), blocks.columns()).map(counts -> {
                    RelBuilder b = runner.builder().push(counts);
                    List<RexNode> ends = blocks.ends(b.fields());
                    return runner.share(b.project(
                                    ends.get(0),
                                    ends.get(1),
                                    b.field(blocks.columns().size()))
                            .build());
                }));
    }

    private static Object name(Blocks blocks) {
        return List.of(blocks.table().name(), blocks.columns());
    }
}
