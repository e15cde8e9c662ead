package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.algebra.Windows;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * Does a set operation on inputs whose rows end in answers, which must not take part in telling rows apart. All but
 * {@code UNION ALL} become a grouping, in which a row merges the answers of the equal rows that it stands for.
 */
final class SetOperations {
    private SetOperations() {}

    static RelNode apply(SetOp operation, List<RelNode> inputs, List<Measure> measures) {
        if (operation.kind == SqlKind.UNION && operation.all) {
            return operation.copy(operation.getTraitSet(), inputs, true);
        }
        return inputs.stream()
                .reduce((left, right) -> grouped(operation, left, right, measures))
                .orElseThrow();
    }

    private static RelNode grouped(SetOp operation, RelNode left, RelNode right, List<Measure> measures) {
        int width = operation.getRowType().getFieldCount();
        int answered = left.getRowType().getFieldCount();
        RelBuilder b = Plans.on(marked(left, width, 0, operation.all))
                .push(marked(right, width, 1, operation.all))
                .union(true);
        List<RexNode> keys = new ArrayList<>(b.fields().subList(0, width));
        if (operation.all) {
            keys.add(b.field(answered + 1));
        }
        List<RelBuilder.AggCall> calls = new ArrayList<>(List.of(b.min(b.field(answered)), b.max(b.field(answered))));
        for (int at = 0; at < measures.size(); at++) {
            calls.add(b.aggregateCall(measures.get(at).merge(), b.field(width + at)));
        }
        b.aggregate(b.groupKey(keys), calls);
        RexNode firstSide = b.field(keys.size());
        RexNode lastSide = b.field(keys.size() + 1);
        if (operation.kind == SqlKind.INTERSECT) {
            b.filter(b.lessThan(firstSide, lastSide));
        } else if (operation.kind == SqlKind.EXCEPT) {
            b.filter(b.equals(lastSide, Literals.of(0L, DataType.INTEGER)));
        }
        List<RexNode> kept = new ArrayList<>(b.fields().subList(0, width));
        kept.addAll(b.fields().subList(keys.size() + 2, b.fields().size()));
        return b.project(kept).build();
    }

    /** Adds the input's side and, where copies count, numbers them so that the n-th on each side meet. */
    private static RelNode marked(RelNode input, int width, int side, boolean numbered) {
        RelBuilder b = Plans.on(input);
        List<RexNode> marks = new ArrayList<>(List.of(Literals.integer(side)));
        if (numbered) {
            marks.add(Windows.rowNumber(
                    b,
                    b.fields().subList(0, width),
                    b.fields().subList(width, b.fields().size())));
        }
        return b.projectPlus(marks).build();
    }
}
