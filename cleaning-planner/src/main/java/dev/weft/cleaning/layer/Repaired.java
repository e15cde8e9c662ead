package dev.weft.cleaning.layer;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.RowChoice;
import dev.weft.cleaning.score.CellScores;
import java.util.List;
import java.util.function.Supplier;

/** The layer of {@code WITH CLEANING}: the suggested repairs of at least some confidence. The table is scored when it is lowered. */
public record Repaired(PlanRunner runner, Supplier<CellScores> scores, double confidence) implements Layer {
    @Override
    public boolean changes(String column) {
        return scores.get().hasEntries(column);
    }

    @Override
    public RowChoice rows(List<String> columns) {
        return RowChoice.ALL;
    }

    @Override
    public void apply(Cells cells, String column) {
        cells.repair(column, scores.get().key(), scores.get().repairs(runner, column, confidence));
    }

    @Override
    public String toString() {
        return "repairs of confidence " + confidence;
    }
}
