package dev.weft.cleaning.match;

import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Adds an id to rows that have no key: their fingerprint, and a number that tells identical rows apart. A condition on the
 * columns keeps all such rows or none, so it can go beneath the numbering.
 */
public final class Fingerprinted extends CleaningOperator {
    private final List<RexNode> conditions;

    public Fingerprinted(RelNode rows) {
        this(rows, List.of());
    }

    private Fingerprinted(RelNode rows, List<RexNode> conditions) {
        super(rows.getCluster(), List.of(rows));
        this.conditions = conditions;
    }

    @Override
    public RelNode given(List<RexNode> wanted) {
        int width = getInput(0).getRowType().getFieldCount();
        return new Fingerprinted(
                getInput(0),
                wanted.stream()
                        .filter(condition ->
                                RelOptUtil.InputFinder.bits(condition).length() <= width)
                        .toList());
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        return traceable();
    }

    @Override
    public RelNode traceable() {
        RelBuilder b = Plans.on(getInput(0)).filter(conditions);
        RexNode fingerprint = RowKey.FINGERPRINT.parts(b).get(0);
        RexNode occurrence = Windows.rowNumber(b, List.of(fingerprint), List.of());
        return b.projectPlus(RowKey.withOccurrence(fingerprint, occurrence)).build();
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return rowsOf.applyAsDouble(getInput(0));
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return rows(rowsOf);
    }

    @Override
    protected RelDataType deriveRowType() {
        return traceable().getRowType();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Fingerprinted(sole(inputs), conditions);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("conditions", conditions);
    }
}
