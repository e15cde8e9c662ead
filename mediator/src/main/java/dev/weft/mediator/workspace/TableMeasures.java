package dev.weft.mediator.workspace;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code weft.yaml} says about measuring one table. Columns are spelt as the user spelt them.
 *
 * @param missing for some columns, the values that stand for a missing one
 * @param lifetime that of each column that is not among the {@code columnLifetimes}
 */
public record TableMeasures(
        Map<String, List<String>> missing, Optional<Lifetime> lifetime, Map<String, Lifetime> columnLifetimes) {
    static final TableMeasures NONE = new TableMeasures(Map.of(), Optional.empty(), Map.of());

    public Optional<List<String>> missingIn(String column) {
        return Config.setFor(missing, List.of(column));
    }

    public Optional<Lifetime> lifetimeOf(String column) {
        return Config.setFor(columnLifetimes, List.of(column)).or(this::lifetime);
    }
}
