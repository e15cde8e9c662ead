package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.Suggestion;
import java.util.List;
import java.util.Map;

/** How much each figure of a join path counts towards its rank. The four add up to 1. */
public record PathWeights(double cleanliness, double size, double cost, double queryCost) {
    static final PathWeights USUAL = new PathWeights(0.75, 0.25, 0, 0);

    private static final List<String> NAMES = List.of("cleanliness", "size", "cost", "query_cost");

    /** Weights in these proportions. One that is not named is 0. */
    public static PathWeights of(Map<String, Double> named) {
        for (String name : named.keySet()) {
            if (!NAMES.contains(name)) {
                throw invalidArgument("There is no weight " + name + "." + Suggestion.didYouMean(name, NAMES)
                        + " There are: " + String.join(", ", NAMES) + ".");
            }
        }
        double total = named.values().stream().mapToDouble(Double::doubleValue).sum();
        if (!Double.isFinite(total) || total == 0 || named.values().stream().anyMatch(weight -> weight < 0)) {
            throw invalidArgument("Each weight must be a number, 0 or more, and one must be above 0.");
        }
        double[] shares = NAMES.stream()
                .mapToDouble(name -> named.getOrDefault(name, 0.0) / total)
                .toArray();
        return new PathWeights(shares[0], shares[1], shares[2], shares[3]);
    }
}
