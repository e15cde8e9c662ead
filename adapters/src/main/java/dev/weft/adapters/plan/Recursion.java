package dev.weft.adapters.plan;

import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/**
 * The rows of its first input, then again and again those that its second input makes from the rows added last, which
 * it reads through {@link Previous}. Both inputs have its types. What else the second reads is read many times.
 */
public final class Recursion extends BiRel {
    private final boolean all;

    /** The rows that the last round of the nearest {@link Recursion} above it added. */
    public static final class Previous extends AbstractRelNode {
        public Previous(RelOptCluster cluster, RelDataType rowType) {
            super(cluster, cluster.traitSet());
            this.rowType = rowType;
        }
    }

    /** Unless {@code all}, a row that came before is dropped. */
    public Recursion(RelNode start, RelNode step, boolean all) {
        super(start.getCluster(), start.getCluster().traitSet(), start, step);
        this.all = all;
    }

    public boolean keepsRepeats() {
        return all;
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        left.getRowType().getFieldList().forEach(field -> row.add(field.getName(), Types.nullable(field.getType())));
        return row.build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Recursion(inputs.get(0), inputs.get(1), all);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("all", all);
    }
}
