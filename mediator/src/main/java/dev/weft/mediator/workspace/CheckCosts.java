package dev.weft.mediator.workspace;

import java.util.List;
import java.util.Map;

/**
 * What it costs a person to check one cell of a table. Budgets are spent in these units. Every cost is above 0.
 *
 * @param usual the cost in each column that has none of its own
 * @param columns the others, by column as the user spelt it
 */
public record CheckCosts(double usual, Map<String, Double> columns) {
    /** Where nothing is set. */
    static final CheckCosts ONE = new CheckCosts(1, Map.of());

    public double of(String column) {
        return Config.setFor(columns, List.of(column)).orElse(usual);
    }
}
