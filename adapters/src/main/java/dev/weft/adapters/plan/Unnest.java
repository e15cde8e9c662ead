package dev.weft.adapters.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/**
 * Repeats each input row once for every element of some of its arrays, and appends those elements. The arrays are
 * read side by side, the shorter ones giving NULL.
 */
public final class Unnest extends SingleRel {
    private final List<Integer> arrays;

    public Unnest(RelNode input, List<Integer> arrays) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.arrays = List.copyOf(arrays);
    }

    /** The input's fields that are unnested. */
    public List<Integer> arrays() {
        return arrays;
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory.Builder row =
                Types.FACTORY.builder().addAll(input.getRowType().getFieldList());
        for (int array : arrays) {
            RelDataType type = input.getRowType().getFieldList().get(array).getType();
            row.add("element", Types.nullable(requireNonNull(type.getComponentType())));
        }
        return row.uniquify().build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Unnest(sole(inputs), arrays);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("arrays", arrays);
    }
}
