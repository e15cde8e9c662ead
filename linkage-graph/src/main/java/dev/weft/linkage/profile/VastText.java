package dev.weft.linkage.profile;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A text column with too many distinct values to bring into Java. The engine picks those that can bear on its profile,
 * so the tally comes out as if it had seen them all, and cuts the values into words.
 */
final class VastText {
    private final PlanRunner runner;
    private final RelNode counts;
    private final long distinct;
    private final long values;

    /** Takes the column's held {@link Counts}. */
    VastText(PlanRunner runner, RelNode counts) {
        this.runner = runner;
        this.counts = counts;
        RelBuilder b = runner.builder().push(counts);
        b.aggregate(b.groupKey(), b.countStar("distinct"), b.sum(b.field(1)));
        List<@Nullable Object> totals = runner.run(b.build()).toList().get(0);
        this.distinct = Counts.number(totals.get(0));
        this.values = Counts.number(totals.get(1));
    }

    long distinct() {
        return distinct;
    }

    ColumnTally tally(Column column, long rows) {
        double sketched = SetSketch.reach(distinct);
        ColumnTally tally = new ColumnTally(column, rows);
        Counts.read(runner, picked(sketched, rows), tally::add);
        if (tally.hasSketchBelow(sketched)) {
            tally.standFor(values, distinct);
            return tally;
        }
        // Most values are spellings of a few.
        ColumnTally whole = new ColumnTally(column, rows);
        Counts.read(runner, counts, whole::add);
        return whole;
    }

    /** The least value, the greatest, the most frequent, and all that the sketch or the sample may take. */
    private RelNode picked(double sketched, long rows) {
        RelBuilder b = runner.builder();
        b.push(counts).sortLimit(0, 1, b.field(0));
        b.push(counts).sortLimit(0, 1, b.desc(b.field(0)));
        b.push(counts).filter(call("<=", call("length", b.field(0)), Literals.integer(ColumnTally.LONGEST_KEPT)));
        b.sortLimit(0, ColumnTally.FREQUENT_VALUES, b.desc(b.field(1)), b.field(0));

        b.push(counts);
        b.filter(Folding.mayLieBelow(b.field(0), ValueSample.bound(b.field(1), rows, sketched)));
        return b.union(false, 4).build();
    }

    /** Each distinct stretch between spaces, once. */
    void forEachPiece(Consumer<String> action) {
        RelBuilder b = runner.builder().push(counts);
        b.project(call("string_to_array", b.field(0), Literals.text(" ")));
        b.push(new Unnest(b.build(), List.of(0)));
        b.project(b.field(1)).distinct();
        try (Rows pieces = runner.run(b.build())) {
            while (pieces.next()) {
                if (pieces.get(0) instanceof String piece && !piece.isEmpty()) {
                    action.accept(piece);
                }
            }
        }
    }
}
