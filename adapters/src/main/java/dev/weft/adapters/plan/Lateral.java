package dev.weft.adapters.plan;

import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Joins each input row to the rows that a {@link SubQuery} gives for it. An outer one keeps rows that get none. */
public final class Lateral extends SingleRel {
    private final RexCall query;
    private final boolean outer;

    public Lateral(RelNode input, RexCall query, boolean outer) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.query = query;
        this.outer = outer;
    }

    public RexCall query() {
        return query;
    }

    public boolean isOuter() {
        return outer;
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataType right = SubQuery.of(query).orElseThrow().plan().getRowType();
        JoinRelType type = outer ? JoinRelType.LEFT : JoinRelType.INNER;
        return SqlValidatorUtil.deriveJoinRowType(input.getRowType(), right, type, Types.FACTORY, null, List.of());
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Lateral(sole(inputs), query, outer);
    }

    @Override
    public RelNode accept(RexShuttle shuttle) {
        RexCall changed = (RexCall) query.accept(shuttle);
        return changed.equals(query) ? this : new Lateral(input, changed, outer);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("query", query).item("outer", outer);
    }
}
