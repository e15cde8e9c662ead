package dev.weft.mediator.paths;

import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.workspace.PathWeights;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Ranks paths for a goal. Sizes and costs count in proportion to those of the other candidates. */
final class PathOrder {
    private static final double SLIGHT_FAN_OUT = 0.1;

    private final PathGoal goal;
    private final PathWeights weights;
    private final double enoughRows;
    private final double highestCost;
    private final double highestQueryCost;

    private PathOrder(PathGoal goal, PathWeights usual, List<JoinPath> paths, double largestTable) {
        this.goal = goal;
        this.weights = goal.weights().orElse(usual);
        double largestPlainPath = paths.stream()
                .filter(path -> path.size().weightOfFanOuts() < SLIGHT_FAN_OUT)
                .mapToDouble(path -> path.size().rows())
                .max()
                .orElse(largestTable);
        this.enoughRows = Math.max(1, Math.min(largestTable, largestPlainPath));
        this.highestCost = highest(paths, this::cost);
        this.highestQueryCost = highest(paths, JoinPath::queryCost);
    }

    /** The paths, best first. Those with no rows, and those that cannot meet the goal, come last. */
    static List<JoinPath> sorted(List<JoinPath> paths, PathGoal goal, PathWeights usual, double largestTable) {
        PathOrder order = new PathOrder(goal, usual, paths, largestTable);
        return paths.stream()
                .sorted(Comparator.comparing((JoinPath path) -> path.size().rows() == 0)
                        .thenComparing(path -> !goal.isMetBy(path.trust()))
                        .thenComparingDouble(order::shortfall)
                        .thenComparingDouble(path -> -order.merit(path))
                        .thenComparingLong(JoinPath::queryCost))
                .toList();
    }

    /** A budget or a quality decides alone, unless weights come with it. */
    private double shortfall(JoinPath path) {
        if (goal.weights().isPresent() || !goal.plansCleaning()) {
            return 0;
        }
        return goal.quality().isPresent() && goal.isMetBy(path.trust())
                ? cost(path)
                : -Inquiry.rounded(goal.outcome(path.trust()).cleanliness());
    }

    /** Rows beyond those that are enough earn nothing, so a path cannot win by multiplying rows. */
    private double merit(JoinPath path) {
        double rows = path.size().rows();
        double fullness = rows == 0
                ? 0
                : Math.min(1, rows / enoughRows) * rows / (rows + path.size().rowsLost());
        double cleanliness = goal.plansCleaning()
                ? goal.outcome(path.trust()).cleanliness()
                : path.trust().cleanliness();
        return path.soundness()
                * (weights.cleanliness() * cleanliness
                        + weights.size() * fullness
                        + weights.cost() * (1 - cost(path) / highestCost)
                        + weights.queryCost() * (1 - path.queryCost() / highestQueryCost));
    }

    private double cost(JoinPath path) {
        return goal.outcome(path.trust()).cost();
    }

    private static double highest(List<JoinPath> paths, ToDoubleFunction<JoinPath> figure) {
        return Math.max(
                Double.MIN_NORMAL, paths.stream().mapToDouble(figure).max().orElse(0));
    }
}
