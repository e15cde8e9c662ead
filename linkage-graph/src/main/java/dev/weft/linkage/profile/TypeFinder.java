package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.semantic.RowSample;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** Finds the semantic types of a table's columns. The engine groups the values, and Java tests a few. */
public final class TypeFinder {
    private final PlanRunner runner;
    private final TypeLibrary library;

    public TypeFinder(PlanRunner runner, TypeLibrary library) {
        this.runner = runner;
        this.library = library;
    }

    /** The type of a column, as profiling would find it. The plan has the table's rows. */
    public Optional<SemanticType> find(RelNode table, Column column) {
        if (!mayHaveType(column)) {
            return Optional.empty();
        }
        RelNode counts =
                Counts.of(runner, table, table.getRowType().getFieldNames().indexOf(column.name()), column.type());
        RowSample sample = new RowSample();
        Counts.read(runner, counts, sample::add);
        return decide(column, sample, action -> Counts.read(runner, counts, action));
    }

    /** The type of a column whose values are at hand, one for each row that has one. */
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
    Optional<SemanticType> decide(Column column, RowSample sample, TypeInference.Counts all) {
        return TypeInference.infer(library, Names.words(column.name()), sample, all);
    }

    /** Dates, flags and the like have said what they are already. */
    static boolean mayHaveType(Column column) {
        return mayHaveType(Objects.requireNonNullElse(column.mostly(), column.type()));
    }

    private static boolean mayHaveType(DataType type) {
        return type.isNumber() || type.kind() == DataType.Kind.TEXT;
    }
}
