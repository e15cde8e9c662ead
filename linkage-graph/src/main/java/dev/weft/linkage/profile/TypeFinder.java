package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.RowSample;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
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

    /** The type of a column, as profiling would find it. The plan has the table's rows. */
    public Optional<SemanticType> find(RelNode table, Column column) {
        if (!mayHaveType(column)) {
            return Optional.empty();
        }
        RowSample sample = new RowSample();
        forEachValue(table, column, sample::add);
        return decide(table, column, sample);
    }

    /** The type of a column whose values have been sampled. */
    Optional<SemanticType> decide(RelNode table, Column column, RowSample sample) {
        return TypeInference.infer(
                library, Names.words(column.name()), sample, action -> forEachValue(table, column, action));
    }

    /** Dates, flags and the like have said what they are already. */
    static boolean mayHaveType(Column column) {
        DataType type = Objects.requireNonNullElse(column.mostly(), column.type());
        return type.isNumber() || type.kind() == DataType.Kind.TEXT;
    }

    /** What a profile keeps of a column of this type. */
    Typing summarize(RelNode table, Column column, SemanticType type) {
        if (!type.identifies()) {
            return new Typing(type.name(), type.family(), null, 0);
        }
        RelBuilder b = counted(table, column);
        b.project(Expressions.cast(Operations.normalForm(type, b.field(0)), DataType.TEXT), b.field(1));
        b.aggregate(b.groupKey(0), b.sum(b.field(1)));
        SetSketch.Builder forms = new SetSketch.Builder();
        long[] distinct = {0};
        read(b.build(), (form, rows) -> {
            forms.addVerbatim(form, rows);
            distinct[0]++;
        });
        return new Typing(type.name(), type.family(), forms.build(), distinct[0]);
    }

    private void forEachValue(RelNode table, Column column, ObjLongConsumer<String> action) {
        read(counted(table, column).build(), action);
    }

    private RelBuilder counted(RelNode table, Column column) {
        RelBuilder b = runner.builder().push(table);
        b.project(b.field(column.name()));
        b.aggregate(b.groupKey(0), b.countStar("rows"));
        return b.project(Expressions.cast(b.field(0), DataType.TEXT), b.field(1));
    }

    private void read(RelNode counts, ObjLongConsumer<String> action) {
        try (Rows rows = runner.run(counts)) {
            while (rows.next()) {
                if (rows.get(0) instanceof String value) {
                    action.accept(value, Profiler.count(rows.get(1)));
                }
            }
        }
    }
}
