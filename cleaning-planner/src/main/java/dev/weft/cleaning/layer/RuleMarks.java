package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.differ;
import static dev.weft.cleaning.algebra.Scalars.real;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.score.Marks;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** What the rules among a table's layers say of its cells. */
record RuleMarks(PlanRunner runner, RelNode stored, Corrections corrections, List<Layer> layers) implements Marks {
    @Override
    public List<String> columns() {
        return ImmutableBitSet.union(layers.stream().map(Layer::marks).toList()).asList().stream()
                .map(corrections.schema().columnNames()::get)
                .toList();
    }

    @Override
    public RelNode of(String name, RowKey key) {
        int column = corrections.schema().columnNames().indexOf(name);
        Cells cells = new Cells(runner, stored, corrections);
        List<RexNode> row = new RowNames(key, true).of(cells);
        RexNode changed = FALSE;
        RexNode why = NO_TEXT;
        RexNode was = text(cells, column);
        for (Layer layer : layers) {
            RexNode value = text(cells, column);
            RexNode confidence = cells.confidence(column);
            layer.apply(cells);
            if (layer.marks().get(column)) {
                RexNode repaired = cells.condition(differ(value, text(cells, column)));
                changed = cells.condition(call("or", changed, repaired));
                why = cells.field(call(
                        "case",
                        repaired,
                        Literals.text("was repaired by " + layer.title()),
                        differ(confidence, cells.confidence(column)),
                        Literals.text("breaks " + layer.title()),
                        why));
            }
        }
        RexNode error = call("-", real(1.0), cells.confidence(column));
        RelBuilder b =
                Plans.on(cells.select(List.of(row.get(0), row.get(1), text(cells, column), error, why, changed, was)));
        return b.filter(b.isNotNull(b.field(3))).build();
    }

    @Override
    public Optional<RelNode> remaining(RowKey key) {
        if (layers.stream().noneMatch(Layer::removes)) {
            return Optional.empty();
        }
        Cells cells = new Cells(runner, stored, corrections);
        List<RexNode> row = new RowNames(key, true).of(cells);
        layers.forEach(layer -> layer.apply(cells));
        return Optional.of(cells.select(row));
    }

    private static RexNode text(Cells cells, int column) {
        return asText(cells.values().get(column));
    }
}
