package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.MappingType;
import org.apache.calcite.util.mapping.Mappings;

/** Calcite's removal of fields that nothing uses, taught about {@link Unnest} and {@link CleaningOperator}. Calcite finds the methods by reflection. */
public final class FieldTrimming extends RelFieldTrimmer {
    private final BiFunction<CleaningOperator, ImmutableBitSet, RelNode> lowering;
    private boolean isInsideLowered;
    private boolean loweredAny;

    /** For a plan whose cleaning operators are lowered already. */
    FieldTrimming(RelOptCluster cluster) {
        this(cluster, (operator, used) -> {
            throw new IllegalStateException("Not lowered: " + operator);
        });
    }

    FieldTrimming(RelOptCluster cluster, BiFunction<CleaningOperator, ImmutableBitSet, RelNode> lowering) {
        super(null, Plans.builder(cluster));
        this.lowering = lowering;
    }

    public TrimResult trimFields(Unnest unnest, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
        int width = Nodes.width(unnest.getInput());
        ImmutableBitSet needed =
                used.intersect(ImmutableBitSet.range(width)).union(ImmutableBitSet.of(unnest.arrays()));
        TrimResult input = trimChild(unnest, unnest.getInput(), needed, extraFields);
        Unnest trimmed = new Unnest(
                input.left, unnest.arrays().stream().map(input.right::getTarget).toList());
        Mapping mapping = Mappings.create(MappingType.INVERSE_SURJECTION, Nodes.width(unnest), Nodes.width(trimmed));
        input.right.forEach(pair -> mapping.set(pair.source, pair.target));
        for (int i = 0; i < unnest.arrays().size(); i++) {
            mapping.set(width + i, Nodes.width(input.left) + i);
        }
        return result(trimmed, mapping);
    }

    /** An operator is lowered here, where it is known which of its fields are read. Those beneath it wait for a later round. */
    public TrimResult trimFields(CleaningOperator operator, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
        if (isInsideLowered) {
            return result(operator, Mappings.createIdentity(Nodes.width(operator)));
        }
        loweredAny = true;
        isInsideLowered = true;
        TrimResult lowered = dispatchTrimFields(lowering.apply(operator, used), used, extraFields);
        isInsideLowered = false;
        return lowered;
    }

    boolean loweredAny() {
        return loweredAny;
    }
}
