package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table that costs less to count in memory than to plan for. One plan reads it, and one more its normal forms. */
final class SmallTable implements ValueCounter {
    private static final int MOST_CHARACTERS = 16_000_000;

    private final PlanRunner runner;
    private final TableSchema schema;
    private final List<@Nullable String[]> rows;

    private SmallTable(PlanRunner runner, TableSchema schema, List<@Nullable String[]> rows) {
        this.runner = runner;
        this.schema = schema;
        this.rows = rows;
    }

    /** Reads a table, and gives up as soon as it proves too large. */
    static Optional<ValueCounter> read(PlanRunner runner, TableSchema schema, int mostCells) {
        List<Column> columns = schema.columns();
        int mostRows = mostCells / Math.max(1, columns.size());
        if (columns.isEmpty() || schema.rowEstimate().orElse(0) > mostRows) {
            return Optional.empty();
        }
        RelBuilder b = runner.builder().push(runner.scan(schema.name())).limit(0, mostRows + 1);
        b.project(IntStream.range(0, columns.size())
                .mapToObj(at -> ValueCounter.asText(b.field(at), columns.get(at).type()))
                .toList());
        List<@Nullable String[]> read = new ArrayList<>();
        long characters = 0;
        try (Rows cells = runner.run(b.build())) {
            while (cells.next()) {
                @Nullable String[] row = new String[columns.size()];
                for (int at = 0; at < row.length; at++) {
                    if (cells.get(at) instanceof String text) {
                        row[at] = ValueCounter.read(text, columns.get(at).type());
                        characters += text.length();
                    }
                }
                read.add(row);
                if (read.size() > mostRows || characters > MOST_CHARACTERS) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new SmallTable(runner, schema, read));
    }

    @Override
    public long rows() {
        return rows.size();
    }

    @Override
    public int columnsAtOnce() {
        return schema.columns().size();
    }

    @Override
    public List<ColumnTally> tally(int from, int to, ValueSink sink) {
        List<ColumnTally> tallies = new ArrayList<>();
        for (int at = from; at < to; at++) {
            Column column = schema.columns().get(at);
            ColumnTally tally = new ColumnTally(column, rows.size());
            forEachValue(at, (value, count) -> {
                tally.add(value, count);
                if (column.type().kind() != DataType.Kind.BYTES) {
                    sink.accept(column.name(), value);
                }
            });
            tallies.add(tally);
        }
        return tallies;
    }

    @Override
    public void forEachValue(int column, ObjLongConsumer<String> action) {
        Map<String, Long> counts = new HashMap<>();
        for (@Nullable String[] row : rows) {
            String value = row[column];
            if (value != null) {
                counts.merge(value, 1L, Long::sum);
            }
        }
        counts.forEach(action::accept);
    }

    @Override
    public Map<Integer, Typing> forms(Map<Integer, SemanticType> types) {
        RelBuilder b = runner.builder().push(runner.scan(schema.name())).limit(0, rows.size());
        List<RexNode> forms = new ArrayList<>();
        List<Map<String, Long>> counts = new ArrayList<>();
        types.forEach((column, type) -> {
            forms.add(Typing.form(type, b.field(column)));
            counts.add(new HashMap<>());
        });
        try (Rows cells = runner.run(b.project(forms).build())) {
            while (cells.next()) {
                for (int at = 0; at < counts.size(); at++) {
                    if (cells.get(at) instanceof String form) {
                        counts.get(at).merge(form, 1L, Long::sum);
                    }
                }
            }
        }
        Map<Integer, Typing> typings = new HashMap<>();
        types.forEach((column, type) -> {
            Map<String, Long> counted = counts.get(typings.size());
            SetSketch.Builder sketch = new SetSketch.Builder();
            counted.forEach(sketch::addVerbatim);
            typings.put(column, new Typing(type.name(), type.family(), sketch.build(), counted.size()));
        });
        return typings;
    }

    @Override
    public Stream<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates) {
        return candidates.stream().filter(columns -> isKey(columns.toArray()));
    }

    private boolean isKey(int[] columns) {
        Set<List<@Nullable String>> seen = new HashSet<>();
        for (@Nullable String[] row : rows) {
            @Nullable String[] key = new String[columns.length];
            Arrays.setAll(key, at -> row[columns[at]]);
            if (!seen.add(Arrays.asList(key))) {
                return false;
            }
        }
        return true;
    }
}
