package dev.weft.cleaning.match;

import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A match's result as a leaf. Lineage stops here, and reaches the cells through a join with the inputs. */
final class Decided extends CleaningOperator {
    private final Matched operator;

    Decided(Matched operator) {
        super(operator.getCluster(), List.of());
        this.operator = operator;
        rowType = operator.getRowType();
    }

    @Override
    public RelNode given(List<RexNode> conditions) {
        return new Decided(operator.given(conditions));
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        return operator.lower(used, planning);
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return operator.rows(rowsOf);
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return operator.cost(rowsOf);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("of", operator.getId());
    }
}
