package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layered;
import dev.weft.mediator.view.store.Upkeep.Corrected;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A table with nothing but corrections over it, if any. While its source stays the same, only the rows whose corrections
 * came or went can have changed, and laying the old corrections over those gives what they were.
 *
 * @param used the columns that the view reads
 */
record CorrectedTable(RelNode stored, Corrections corrections, List<String> used) {

    /** The table that a leaf reads, if it is of this kind. */
    static Optional<CorrectedTable> of(RelNode leaf, ImmutableBitSet used) {
        Optional<Corrections> corrections = leaf instanceof Layered layered
                ? layered.correctionsAlone()
                : SourceTable.of(leaf).map(table -> Corrections.none(table.schema()));
        return corrections.map(all -> new CorrectedTable(
                Keyed.stored(leaf),
                all,
                used.asList().stream().map(all.schema().columnNames()::get).toList()));
    }

    Corrected corrected() {
        return new Corrected(
                corrections.key(),
                corrections.applied().stream()
                        .filter(cell -> used.contains(cell.column()))
                        .toList());
    }

    /** How the rows changed, after the filters and projections that lie over them. */
    Optional<Delta> since(Corrected then, PlanRunner runner, UnaryOperator<RelNode> over) {
        Corrected now = corrected();
        RelBuilder b = Plans.on(stored);
        List<RexNode> touched = Stream.of(without(then, now), without(now, then))
                .filter(changed -> !changed.cells().isEmpty())
                .map(changed -> laid(changed).rowsOf(used).chosen(b))
                .toList();
        if (touched.isEmpty()) {
            return Optional.empty();
        }
        RelNode rows = runner.hold(b.filter(b.or(touched)).build());
        return Optional.of(Delta.between(over.apply(under(then, rows, runner)), over.apply(under(now, rows, runner))));
    }

    private static Corrected without(Corrected some, Corrected others) {
        Set<CellAnswer> known = some.key().equals(others.key()) ? Set.copyOf(others.cells()) : Set.of();
        return new Corrected(
                some.key(),
                some.cells().stream().filter(cell -> !known.contains(cell)).toList());
    }

    private RelNode under(Corrected corrected, RelNode rows, PlanRunner runner) {
        return corrected.cells().isEmpty()
                ? rows
                : Plans.withInputs(Layered.over(runner, stored, laid(corrected), List.of()), List.of(rows));
    }

    private Corrections laid(Corrected corrected) {
        return new Corrections(corrections.schema(), corrected.key(), corrected.cells(), Map.of(), List.of());
    }
}
