package dev.weft.cleaning.algebra;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/** Expressions on a row and the others that equal it in a partition. With an empty one, those are all rows. */
public final class Windows {
    private Windows() {}

    /** Each row's place in its partition, from 1. */
    public static RexNode rowNumber(RelBuilder b, List<RexNode> partition, List<RexNode> order) {
        return b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(partition)
                .orderBy(order)
                .rowsTo(b.currentRow())
                .toRex();
    }

    /** An aggregate of the row's whole partition. */
    public static RexNode across(List<RexNode> partition, RelBuilder.AggCall aggregate) {
        return aggregate.over().partitionBy(partition).rowsUnbounded().toRex();
    }
}
