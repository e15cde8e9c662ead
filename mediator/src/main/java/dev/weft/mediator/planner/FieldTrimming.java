package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.layer.Layered;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.MappingType;
import org.apache.calcite.util.mapping.Mappings;

/** Calcite's removal of fields that nothing uses, taught about {@link Unnest} and {@link Layered}. Calcite finds the methods by reflection. */
public final class FieldTrimming extends RelFieldTrimmer {
    FieldTrimming(RelOptCluster cluster) {
        super(null, Plans.builder(cluster));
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

    /** A table's layers become plain algebra here, where it is known which of its columns are read. */
    public TrimResult trimFields(Layered table, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
        return dispatchTrimFields(table.lower(used), used, extraFields);
    }
}
