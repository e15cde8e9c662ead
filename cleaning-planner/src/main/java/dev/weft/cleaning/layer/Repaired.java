package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.RowChoice;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.score.CellScores;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The suggested repairs of one column that {@code WITH CLEANING} applies. The table is scored only if the column is read. */
public record Repaired(TableSchema schema, int column, Supplier<CellScores> scores, double confidence)
        implements Layer {
    /** One layer for each column. */
    public static List<Layer> all(TableSchema schema, Supplier<CellScores> scores, double confidence) {
        return IntStream.range(0, schema.columns().size())
                .<Layer>mapToObj(column -> new Repaired(schema, column, scores, confidence))
                .toList();
    }

    private String name() {
        return schema.columns().get(column).name();
    }

    @Override
    public String title() {
        return "the repairs of " + name() + " from confidence " + confidence;
    }

    @Override
    public ImmutableBitSet reads() {
        return ImmutableBitSet.of(column);
    }

    @Override
    public ImmutableBitSet writes() {
        return reads();
    }

    /** Whether there is nothing to apply. */
    boolean isIdle() {
        return !scores.get().hasEntries(name());
    }

    /** A repair applies only while its cell holds the value that was scored, so those values tell the rows. */
    @Override
    public Optional<Untouched> untouched(Cells rows) {
        RelBuilder b = Plans.on(repairs(rows));
        Set<@Nullable String> values = new HashSet<>();
        b.project(b.field(1)).distinct().limit(0, RowChoice.MOST_VALUES + 1);
        rows.runner().run(b.build()).toList().forEach(row -> values.add((String) row.get(0)));
        return Corrected.of(RowChoice.of(Map.of(name(), values)), rows);
    }

    @Override
    public void apply(Cells rows) {
        RelBuilder b = rows.builder();
        int first = b.fields().size();
        RexNode value = asText(rows.values().get(column));
        b.push(repairs(rows));
        b.join(
                JoinRelType.LEFT,
                call("=", RowKey.written(rows.parts(scores.get().key())), b.field(2, 1, 0)),
                call("is not distinct from", value, b.field(2, 1, 1)));
        // Its confidence is looked up with the scores.
        rows.set(column, b.isNotNull(b.field(first)), b.field(first + 2), Literals.of(null, DataType.DOUBLE));
    }

    private RelNode repairs(Cells rows) {
        return scores.get().repairs(rows.runner(), name(), confidence);
    }
}
