package dev.weft.cleaning.answer;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Tally;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A column that is text only for its wrong cells is one of numbers or dates once the last of them is corrected. */
final class Narrowing {
    private Narrowing() {}

    /** Takes a column whose type was inferred, and the corrections of its cells. */
    static Column of(PlanRunner runner, RelNode stored, Column column, List<CellAnswer> corrections) {
        if (column.type().kind() != DataType.Kind.TEXT || !column.doubt().isEmpty() || corrections.isEmpty()) {
            return column;
        }
        DataType mostly = column.mostly();
        return (mostly == null
                        ? ofText(runner, stored, column, corrections)
                        : ofMostly(runner, stored, column, mostly, corrections))
                .map(type -> CellValues.retyped(column, type, null))
                .orElse(column);
    }

    private static Optional<DataType> ofMostly(
            PlanRunner runner, RelNode stored, Column column, DataType type, List<CellAnswer> corrections) {
        long mended =
                corrections.stream().filter(cell -> isMisfit(cell.was(), type)).count();
        if (mended == 0 || corrections.stream().anyMatch(cell -> isMisfit(cell.value(), type))) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(stored);
        RexNode cell = b.field(column.name());
        b.filter(b.isNotNull(cell), b.isNull(Expressions.tryCast(cell, type)));
        return runner.count(b.build()) == mended ? Optional.of(type) : Optional.empty();
    }

    /** Reads the column only as far as its first word. */
    private static Optional<DataType> ofText(
            PlanRunner runner, RelNode stored, Column column, List<CellAnswer> corrections) {
        Tally tally = new Tally();
        Multiset<@Nullable String> replaced = HashMultiset.create();
        corrections.forEach(cell -> replaced.add(cell.was()));
        if (replaced.stream().allMatch(was -> admits(new Tally(), was))
                || !corrections.stream().allMatch(cell -> admits(tally, cell.value()))) {
            return Optional.empty();
        }
        RelBuilder b = Plans.on(stored);
        try (Rows values = runner.run(b.project(b.field(column.name())).build())) {
            while (values.next()) {
                String value = (String) values.get(0);
                if (!replaced.remove(value) && !admits(tally, value)) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(tally.settle().type()).filter(type -> type.kind() != DataType.Kind.TEXT);
    }

    /** Counts a value, and tells whether all so far are of one type, as which a cast reads this one. */
    private static boolean admits(Tally tally, @Nullable String value) {
        tally.add(value);
        InferredType type = tally.settle();
        Tally alone = new Tally();
        alone.add(value);
        return alone.isEmpty() || (type.type().kind() != DataType.Kind.TEXT && !isMisfit(value, type.type()));
    }

    private static boolean isMisfit(@Nullable String value, DataType type) {
        return value != null && !CellValues.fits(value, type);
    }
}
