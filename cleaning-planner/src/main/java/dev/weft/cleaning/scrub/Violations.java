package dev.weft.cleaning.scrub;

import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The cells that break a rule, as the earlier rules leave them, and what becomes of each. */
public final class Violations extends CleaningOperator {
    private static final List<Field> FIELDS = Stream.of("rule", "row", "column", "value", "outcome", "new_value")
            .map(name -> new Field(name, DataType.TEXT))
            .toList();
    private static final double USUAL_SHARE = 0.05;

    private final Rule rule;
    private final Layered table;
    private final Supplier<RowKey> key;

    /** Takes a table whose last layer is the rule. */
    public Violations(Rule rule, Layered table, Supplier<RowKey> key) {
        super(table.getCluster(), List.of());
        this.rule = rule;
        this.table = table;
        this.key = key;
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        planning.explain("the violations of " + rule.title() + ": found in the whole table, after the rules before it");
        RelNode found = new RulePreview(rule, table.cellsBelowLast(), false).violations(key.get());
        List<RexNode> fields = Plans.on(found).fields().stream()
                .map(field -> typed(field, Types.toCalcite(DataType.TEXT)))
                .toList();
        return LogicalProject.create(found, List.of(), fields, getRowType(), Set.of());
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return table.rows(rowsOf) * USUAL_SHARE;
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return table.cost(rowsOf);
    }

    @Override
    protected RelDataType deriveRowType() {
        return Types.rowType(FIELDS);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("rule", rule.name());
    }
}
