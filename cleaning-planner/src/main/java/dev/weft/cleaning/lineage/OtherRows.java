package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Sub-queries and window functions bring cells of other rows into a value. Each gets a twin expression that visits the
 * same rows and gives their mean score, or NULL where there are none. The original stays as it was written.
 */
final class OtherRows {
    private static final Set<SqlKind> PICKS_ONE_ROW =
            Set.of(SqlKind.LAG, SqlKind.LEAD, SqlKind.FIRST_VALUE, SqlKind.LAST_VALUE, SqlKind.NTH_VALUE);

    private OtherRows() {}

    /** A sub-query that reads no table, as that of an {@code UNNEST} does not, is a function of its operands. */
    static List<RexCall> subQueries(List<RexNode> expressions) {
        return Reads.calls(expressions).stream()
                .filter(call -> call.getOperator() instanceof SubQuery query && readsTable(query.plan()))
                .toList();
    }

    /** A rank is a place in an order and takes no value from another row, so it is left out. */
    static List<RexOver> windows(List<RexNode> expressions) {
        return Reads.calls(expressions).stream()
                .filter(RexOver.class::isInstance)
                .map(RexOver.class::cast)
                .filter(over -> PICKS_ONE_ROW.contains(over.getKind())
                        || !(over.getAggOperator().requiresOver() || over.getKind() == SqlKind.NTILE))
                .toList();
    }

    /** What each row of the window's frame contributes: the arguments, and the keys that put it there. */
    static List<RexNode> contribution(RexOver over) {
        List<RexNode> read = new ArrayList<>(over.getOperands());
        read.addAll(Reads.keys(over));
        return read;
    }

    /** The window's twin, given the score of each row's {@link #contribution}. */
    static RexNode score(RexOver over, RexNode contribution) {
        boolean picks = PICKS_ONE_ROW.contains(over.getKind());
        List<RexNode> arguments = new ArrayList<>(List.of(contribution));
        if (picks && over.getOperands().size() > 1) {
            arguments.add(over.getOperands().get(1));
        }
        RexWindow window = over.getWindow();
        return askingNothing(Literals.REX.makeOver(
                Types.nullable(Types.toCalcite(DataType.DOUBLE)),
                picks ? over.getAggOperator() : SqlStdOperatorTable.AVG,
                arguments,
                window.partitionKeys,
                window.orderKeys,
                window.getLowerBound(),
                window.getUpperBound(),
                window.getExclude(),
                window.isRows(),
                true,
                false,
                false,
                false));
    }

    /**
     * The sub-query's twin. That of {@code IN} visits only the rows that match.
     *
     * @param scored appends to a plan the cleanliness of some of its columns
     */
    static RexNode score(RexCall call, BiFunction<RelNode, ImmutableBitSet, RelNode> scored) {
        SubQuery query = SubQuery.of(call).orElseThrow();
        RelNode rows = query.plan();
        if (query.use() == SubQuery.Use.IN) {
            int last = call.getOperands().size() - 1;
            RexNode sought = new RexDynamicParam(call.getOperands().get(last).getType(), last);
            RelBuilder b = Plans.on(rows);
            rows = LogicalFilter.create(rows, b.equals(b.field(0), sought));
        }
        ImmutableBitSet value = query.use() == SubQuery.Use.EXISTS ? ImmutableBitSet.of() : ImmutableBitSet.of(0);
        RelBuilder b = Plans.on(scored.apply(rows, value));
        b.aggregate(b.groupKey(), b.avg(b.field(b.fields().size() - 1)));
        return askingNothing(SubQuery.call(SubQuery.Use.SCALAR, b.build(), call.getOperands()));
    }

    private static RexNode askingNothing(RexNode twin) {
        if (Reads.asks(twin)) {
            throw Reads.untraceable("a window or a sub-query whose rows are chosen by CLEANLINESS");
        }
        return twin;
    }

    private static boolean readsTable(RelNode plan) {
        List<RelNode> below = new ArrayList<>(plan.getInputs());
        SubQuery.replacePlans(plan, inner -> {
            below.add(inner);
            return inner;
        });
        return below.isEmpty() ? !(plan instanceof Values) : below.stream().anyMatch(OtherRows::readsTable);
    }
}
