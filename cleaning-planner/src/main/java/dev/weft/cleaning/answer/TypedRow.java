package dev.weft.cleaning.answer;

import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.write.Cell;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A row as a table of some schema would hold it.
 *
 * @param hash its fingerprint, without an occurrence
 */
record TypedRow(TableSchema schema, List<Cell> cells, String hash) {
    /** Reads rows of texts, in order. */
    static List<TypedRow> of(PlanRunner runner, TableSchema schema, List<List<@Nullable String>> texts) {
        int width = schema.columns().size();
        List<Field> fields = new ArrayList<>();
        IntStream.range(0, width).forEach(at -> fields.add(new Field("c" + at, DataType.TEXT)));
        fields.add(new Field("place", DataType.BIGINT));
        List<List<@Nullable Object>> numbered = new ArrayList<>();
        for (List<@Nullable String> row : texts) {
            List<@Nullable Object> values = new ArrayList<>(row);
            values.add((long) numbered.size());
            numbered.add(values);
        }
        RelBuilder b = runner.builder().push(runner.hold(Rows.of(fields, numbered)));
        b.sort(width);
        b.project(IntStream.range(0, width)
                .mapToObj(at -> Expressions.tryCast(
                        b.field(at), schema.columns().get(at).type()))
                .toList());
        List<RexNode> wanted = new ArrayList<>(b.fields());
        b.fields().forEach(cell -> wanted.add(asText(cell)));
        wanted.add(RowKey.written(RowKey.FINGERPRINT.parts(b)));
        return runner.run(b.project(wanted).build()).toList().stream()
                .map(row -> new TypedRow(
                        schema,
                        IntStream.range(0, width)
                                .mapToObj(at ->
                                        new Cell(schema.columns().get(at), (String) row.get(width + at), row.get(at)))
                                .toList(),
                        (String) Objects.requireNonNull(row.get(2 * width))))
                .toList();
    }

    Cell cell(String column) {
        return cells.get(schema.columnNames().indexOf(column));
    }

    StoredRow stored(long occurrence) {
        List<@Nullable String> texts = new ArrayList<>();
        cells.forEach(cell -> texts.add(cell.text()));
        return new StoredRow(schema, RowKey.withOccurrence(hash, occurrence), texts);
    }
}
