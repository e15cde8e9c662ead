package dev.weft.linkage.profile;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.semantic.RowSample;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Finds the semantic types of a table's columns. The engine groups the values, and Java tests a few. */
public final class TypeFinder {
    private final PlanRunner runner;
    private final TypeLibrary library;

    public TypeFinder(PlanRunner runner, TypeLibrary library) {
        this.runner = runner;
        this.library = library;
    }

    /** The types of those columns that have one, by name, as profiling would find them. The plan has the table's rows. */
    public Map<String, SemanticType> find(RelNode table, List<Column> columns) {
        List<Column> tried = columns.stream().filter(TypeFinder::mayHaveType).toList();
        Map<String, SemanticType> types = new HashMap<>();
        if (!runner.isRemote(table)) {
            Supplier<Long> rows = Suppliers.memoize(() -> runner.count(table));
            tried.forEach(column -> find(table, rows::get, column).ifPresent(type -> types.put(column.name(), type)));
            return types;
        }
        for (List<Column> some : Lists.partition(tried, ClusterTable.COLUMNS_PER_PLAN)) {
            RelBuilder b = runner.builder().push(table);
            b.project(b.fields(some.stream().map(Column::name).toList()));
            ValueCounter counting = new ClusterTable(runner, b.build(), some);
            List<ColumnTally> tallies = counting.tally(0, some.size(), (column, value) -> {});
            IntStream.range(0, some.size())
                    .forEach(at -> decide(
                                    some.get(at), tallies.get(at).sample(), each -> counting.forEachValue(at, each))
                            .ifPresent(type -> types.put(some.get(at).name(), type)));
        }
        return types;
    }

    private Optional<SemanticType> find(RelNode table, LongSupplier rows, Column column) {
        RelNode counts =
                Counts.of(runner, table, table.getRowType().getFieldNames().indexOf(column.name()), column.type());
        ValueSample sample = new ValueSample(rows);
        Counts.read(runner, counts, (text, count) -> {
            String value = ValueCounter.read(text, column.type());
            sample.add(value, count, SetSketch.hash(value), Double.NaN);
        });
        return decide(column, sample, action -> Counts.read(runner, counts, action));
    }

    /** The type of a column whose values are at hand, one for each row that has one, in a fixed order. */
    public static Optional<SemanticType> among(
            TypeLibrary library, String column, DataType type, Iterable<String> values) {
        if (!mayHaveType(type)) {
            return Optional.empty();
        }
        RowSample sample = new RowSample();
        values.forEach(value -> sample.add(value, 1));
        return TypeInference.infer(
                library, Names.words(column), sample, action -> values.forEach(value -> action.accept(value, 1)));
    }

    /** The type of a column whose values have been sampled. */
    Optional<SemanticType> decide(Column column, ValueSample sample, TypeInference.Counts all) {
        return mayHaveType(column)
                ? TypeInference.infer(library, Names.words(column.name()), sample.drawRows(), all)
                : Optional.empty();
    }

    /** Dates, flags and the like have said what they are already. */
    private static boolean mayHaveType(Column column) {
        return mayHaveType(column.valueType());
    }

    private static boolean mayHaveType(DataType type) {
        return type.isNumber() || type.kind() == DataType.Kind.TEXT;
    }
}
