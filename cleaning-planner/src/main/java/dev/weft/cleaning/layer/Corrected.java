package dev.weft.cleaning.layer;

import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.RowChoice;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** The user's corrections of one column. */
record Corrected(Corrections corrections, int column) implements Layer {
    /** One layer for each column that has corrections. */
    static List<Layer> all(Corrections corrections) {
        return corrections.applied().stream()
                .map(cell -> corrections.schema().columnNames().indexOf(cell.column()))
                .distinct()
                .<Layer>map(column -> new Corrected(corrections, column))
                .toList();
    }

    private String name() {
        return corrections.schema().columns().get(column).name();
    }

    @Override
    public String title() {
        return "the corrections of " + name();
    }

    @Override
    public ImmutableBitSet reads() {
        return ImmutableBitSet.of(column);
    }

    @Override
    public ImmutableBitSet writes() {
        return reads();
    }

    @Override
    public Optional<Untouched> untouched(Cells rows) {
        return of(corrections.rowsOf(List.of(name())), rows);
    }

    static Optional<Untouched> of(RowChoice touched, Cells rows) {
        RelBuilder stored = Plans.on(rows.stored());
        return touched.isAll()
                ? Optional.empty()
                : Optional.of(new Untouched(touched.others(stored), touched.chosen(stored)));
    }

    @Override
    public void apply(Cells rows) {
        rows.correct(column);
    }
}
