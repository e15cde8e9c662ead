package dev.weft.mediator.paths;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.workspace.PathWeights;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a user wants of the paths: the most cleanliness for a budget, a quality at the least cost, or just the best. */
public record PathGoal(
        int limit,
        OptionalDouble budget,
        OptionalDouble quality,
        OptionalDouble maxQueryCost,
        Optional<PathWeights> weights,
        boolean exact) {
    public PathGoal {
        Inquiry.checkLimit(limit);
        require(budget.isEmpty() || quality.isEmpty(), "Give a budget or a quality, not both.");
        require(budget.stream().allMatch(PathGoal::isAmount), "The budget must be a number of checks, 0 or more.");
        require(
                quality.stream().allMatch(share -> share >= 0 && share <= 1),
                "The quality must be a cleanliness from 0 to 1, such as 0.95.");
        require(
                maxQueryCost.stream().allMatch(PathGoal::isAmount),
                "The most that a query may cost must be a number of cells, 0 or more.");
    }

    private static boolean isAmount(double number) {
        return Double.isFinite(number) && number >= 0;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw invalidArgument(rule);
        }
    }

    boolean plansCleaning() {
        return budget.isPresent() || quality.isPresent();
    }

    /** What would be spent on a path, and what that would give. With no aim, every doubted cell is checked. */
    PathTrust.Outcome outcome(PathTrust trust) {
        return trust.spend(budget.orElse(Double.POSITIVE_INFINITY), quality.orElse(Double.POSITIVE_INFINITY));
    }

    boolean isMetBy(PathTrust trust) {
        return quality.stream().allMatch(outcome(trust)::reaches);
    }
}
