package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** A table that the engine counts. Java sees each distinct value once, and of a {@link VastText} only a few. */
final class LargeTable implements ValueCounter {
    /** The engine keeps a hash table for each column of a plan, and each tally a sample. */
    private static final int COLUMNS_PER_PLAN = 8;

    private final PlanRunner runner;
    private final List<Column> columns;
    private final int mostTexts;
    private final RelNode table;
    private final KeyFinder keys;

    LargeTable(PlanRunner runner, TableSchema schema, int mostTexts) {
        this.runner = runner;
        this.columns = schema.columns();
        this.mostTexts = Math.max(mostTexts, ValueSample.SIZE);
        this.table = runner.keep(schema.name());
        this.keys = new KeyFinder(runner, table);
    }

    @Override
    public long rows() {
        return keys.rows();
    }

    @Override
    public int columnsAtOnce() {
        return COLUMNS_PER_PLAN;
    }

    @Override
    public List<ColumnTally> tally(int from, int to, ValueSink sink) {
        List<ColumnTally> tallies = new ArrayList<>();
        RelBuilder b = runner.builder();
        int streamed = 0;
        for (Column column : columns.subList(from, to)) {
            RelNode counts = counts(from + tallies.size());
            if (rows() > mostTexts && column.type().kind() == DataType.Kind.TEXT && column.mostly() == null) {
                counts = runner.hold(counts);
                VastText text = new VastText(runner, counts);
                if (text.distinct() > mostTexts) {
                    tallies.add(text.tally(column, rows()));
                    text.forEachPiece(piece -> sink.accept(column.name(), piece));
                    continue;
                }
            }
            b.push(counts).projectPlus(Literals.integer(tallies.size()));
            tallies.add(new ColumnTally(column, rows()));
            streamed++;
        }
        if (streamed > 0) {
            stream(b.union(true, streamed).build(), columns.subList(from, to), tallies, sink);
        }
        return tallies;
    }

    private void stream(RelNode counts, List<Column> counted, List<ColumnTally> tallies, ValueSink sink) {
        try (Rows values = runner.run(counts)) {
            while (values.next()) {
                int index = (int) Counts.number(values.get(2));
                Column column = counted.get(index);
                String value = ValueCounter.read(String.valueOf(values.get(0)), column.type());
                tallies.get(index).add(value, Counts.number(values.get(1)));
                if (column.type().kind() != DataType.Kind.BYTES) {
                    sink.accept(column.name(), value);
                }
            }
        }
    }

    private RelNode counts(int column) {
        return Counts.of(runner, table, column, columns.get(column).type());
    }

    @Override
    public void forEachValue(int column, ObjLongConsumer<String> action) {
        Counts.read(runner, counts(column), action);
    }

    @Override
    public Map<Integer, Typing> forms(Map<Integer, SemanticType> types) {
        Map<Integer, Typing> typings = new HashMap<>();
        types.forEach((column, type) -> typings.put(column, forms(column, type)));
        return typings;
    }

    private Typing forms(int column, SemanticType type) {
        RelBuilder b = runner.builder().push(table);
        b.aggregate(b.groupKey(column), b.countStar("rows"));
        b.project(Typing.form(type, b.field(0)), b.field(1));
        b.aggregate(b.groupKey(0), b.sum(b.field(1)));
        RelNode forms = runner.hold(b.filter(b.isNotNull(b.field(0))).build());

        b.push(forms).sortLimit(0, SetSketch.CAPACITY + 1, Expressions.call("md5", b.field(0)));
        SetSketch.Builder sketch = new SetSketch.Builder();
        Counts.read(runner, b.build(), sketch::addVerbatim);
        return new Typing(type.name(), type.family(), sketch.build(), runner.count(forms));
    }

    @Override
    public Stream<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates) {
        return keys.keysAmong(candidates);
    }
}
