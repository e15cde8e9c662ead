package dev.weft.mediator.view.delta;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * A change to a bag of rows: a plan of rows, each followed by a weight that says how many of it come, or go if it is
 * negative. The same row may appear many times.
 */
record Delta(RelNode weighted) {
    static final RexNode ZERO = Literals.of(0L, DataType.BIGINT);

    static Delta adding(RelNode rows) {
        return each(rows, 1);
    }

    static Delta removing(RelNode rows) {
        return each(rows, -1);
    }

    private static Delta each(RelNode rows, long weight) {
        return new Delta(
                Plans.on(rows).projectPlus(Literals.of(weight, DataType.BIGINT)).build());
    }

    static Delta between(RelNode before, RelNode after) {
        return adding(after).plus(removing(before));
    }

    static Optional<Delta> sum(Stream<Optional<Delta>> deltas) {
        return deltas.flatMap(Optional::stream).reduce(Delta::plus);
    }

    Delta plus(Delta other) {
        return new Delta(Plans.unionAll(List.of(weighted, other.weighted)));
    }

    /** The number of a row's own fields, which is the place of its weight. */
    int width() {
        return weighted.getRowType().getFieldCount() - 1;
    }

    /** The same change with each row once, and without those that cancel out. */
    Delta netted() {
        RelBuilder b = Plans.on(weighted);
        List<RexNode> identity = identity(Util.skipLast(b.fields()));
        int keys = identity.size();
        b.project(Stream.concat(identity.stream(), Stream.of(b.field(width()))).toList(), List.of(), true);
        b.aggregate(b.groupKey(ImmutableBitSet.range(keys)), b.sum(b.field(keys)));
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, width()));
        fields.add(Expressions.cast(b.field(keys), DataType.BIGINT));
        b.project(fields);
        return new Delta(b.filter(call("<>", b.field(width()), ZERO)).build());
    }

    /** The rows that come, each as often as it does. */
    RelNode added() {
        RelBuilder b = Plans.on(weighted);
        b.filter(call(">", b.field(width()), ZERO));
        b.projectPlus(call("series", Literals.of(1L, DataType.BIGINT), b.field(width())));
        b.push(new Unnest(b.build(), List.of(width() + 1)));
        return b.project(b.fields().subList(0, width())).build();
    }

    /** A row's values, and then what tells apart those that SQL takes for equal: 0 and -0, or a day and 24 hours. */
    static List<RexNode> identity(List<? extends RexNode> row) {
        List<RexNode> identity = new ArrayList<>(row);
        for (RexNode value : row) {
            DataType type = Types.of(value.getType());
            RexNode spelt = Expressions.engineCast(value, DataType.TEXT);
            if (isFloating(type)) {
                identity.add(call("case", call("=", value, Literals.integer(0)), spelt, Literals.text("")));
            } else if (hasSpellings(type)) {
                identity.add(spelt);
            }
        }
        return identity;
    }

    /** Equality as {@code GROUP BY} has it. Weft's own would compare JSON and text of mostly numbers by their meaning. */
    static RexNode same(RexNode one, RexNode other) {
        return Literals.REX.makeCall(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, one, other);
    }

    /** Whether values of a type can be equal and yet read differently. */
    private static boolean hasSpellings(DataType type) {
        DataType element = type.kind() == DataType.Kind.ARRAY ? type.elementType() : type;
        return isFloating(element) || element.kind() == DataType.Kind.INTERVAL;
    }

    static boolean isFloating(DataType type) {
        return type.kind() == DataType.Kind.REAL || type.kind() == DataType.Kind.DOUBLE;
    }
}
