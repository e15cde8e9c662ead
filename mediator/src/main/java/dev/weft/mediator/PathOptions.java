package dev.weft.mediator;

import dev.weft.mediator.history.Activity;
import dev.weft.mediator.paths.PathGoal;
import dev.weft.mediator.workspace.PathWeights;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How {@link Weft#paths} ranks. Values that are out of range, or do not go together, are refused at once.
 *
 * @param budget what may be spent on checks by a person. Paths are ranked by the cleanliness that it buys.
 * @param quality the cleanliness to reach. Paths are ranked by what that costs.
 * @param weights those of {@code cleanliness}, {@code size}, {@code cost} and {@code query_cost}, or none for the
 *     workspace's
 * @param exact whether to run the paths in full
 */
public record PathOptions(
        int limit,
        OptionalDouble budget,
        OptionalDouble quality,
        OptionalDouble maxQueryCost,
        Map<String, Double> weights,
        boolean exact) {
    public PathOptions {
        goal(limit, budget, quality, maxQueryCost, weights, exact);
    }

    /** The best few by the workspace's weights. */
    public static PathOptions best(int limit) {
        return new PathOptions(
                limit, OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty(), Map.of(), false);
    }

    Activity activity(List<String> columns) {
        return Activity.of("paths", columns)
                .with("limit", limit)
                .withAll("budget", budget.stream().boxed().toList())
                .withAll("quality", quality.stream().boxed().toList())
                .withAll("max_query_cost", maxQueryCost.stream().boxed().toList())
                .withAll("weights", weights.entrySet())
                .withFlag("exact", exact);
    }

    PathGoal goal() {
        return goal(limit, budget, quality, maxQueryCost, weights, exact);
    }

    private static PathGoal goal(
            int limit,
            OptionalDouble budget,
            OptionalDouble quality,
            OptionalDouble maxQueryCost,
            Map<String, Double> weights,
            boolean exact) {
        return new PathGoal(
                limit,
                budget,
                quality,
                maxQueryCost,
                weights.isEmpty() ? Optional.empty() : Optional.of(PathWeights.of(weights)),
                exact);
    }
}
