package dev.weft.mediator.sql;

import dev.weft.adapters.plan.SubQuery;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;

/** Stands in for a lateral sub-query on the right of a join, until {@link PlanTidying} makes a {@link Lateral}. */
final class LateralItem extends AbstractRelNode {
    private final RexCall query;
    private final int fieldsBefore;

    /** The call's operands refer to the fields of all the tables before it. */
    LateralItem(RexCall query, int fieldsBefore) {
        super(plan(query).getCluster(), plan(query).getTraitSet());
        this.query = query;
        this.fieldsBefore = fieldsBefore;
        this.rowType = plan(query).getRowType();
    }

    private static RelNode plan(RexCall query) {
        return SubQuery.of(query).orElseThrow().plan();
    }

    RexCall query() {
        return query;
    }

    int fieldsBefore() {
        return fieldsBefore;
    }
}
