package dev.weft.mediator.paths;

import dev.weft.adapters.data.ColumnName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.path.JoinSize;
import dev.weft.linkage.path.JoinTree;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.paths.PathChoice.Ranked;
import dev.weft.mediator.workspace.PathWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;

/** Finds the best paths once, and tells what each would be worth at many budgets. */
public final class PathCurves {
    private static final List<Double> STEPS_IN_A_DECADE =
            List.of(1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0);

    /**
     * A path, with its cleanliness and its rank at each budget.
     *
     * @param cost that of checking every doubted cell
     */
    public record Curve(
            JoinTree tree,
            boolean recovers,
            JoinSize size,
            double cost,
            String basis,
            String why,
            String sql,
            List<Double> cleanliness,
            List<Integer> ranks) {}

    /** The curves, in their order at a budget of 0. */
    public record Found(
            List<ColumnName> columns, List<Long> budgets, List<Curve> curves, boolean hasMore, List<String> notes) {}

    private final Inquiry inquiry;
    private final int limit;

    public PathCurves(Inquiry inquiry, int limit) {
        this.inquiry = inquiry;
        this.limit = limit;
    }

    /** The budgets rise from 0 to what checks everything, and include the one given. */
    public Found find(List<String> typedColumns, long budget) {
        try (IndexSnapshot index = inquiry.open()) {
            List<ColumnName> columns = Paths.columns(inquiry, typedColumns, index);
            GraphStore graph = Paths.graph(inquiry, columns, index);
            PathChoice choice = new PathChoice(inquiry.scope(), graph, sampling(), inquiry::note);
            List<Ranked> all = choice.rank(columns, unused -> {});
            List<Ranked> shown = choice.sorted(all, columns, goal(0)).subList(0, Math.min(limit, all.size()));
            List<Long> budgets = budgets(shown, budget);
            List<List<Ranked>> orders = budgets.stream()
                    .map(each -> each == 0 ? shown : choice.sorted(shown, columns, goal(each)))
                    .toList();
            List<Curve> curves = new ArrayList<>();
            for (Ranked each : shown) {
                JoinPath path = each.path();
                curves.add(new Curve(
                        path.tree(),
                        path.recovers(),
                        path.size(),
                        fullCost(each),
                        path.figures().basis().name().toLowerCase(Locale.ROOT),
                        path.why(each.alike()),
                        String.join("\n", PathSql.clauses(path, columns, graph::profiled)),
                        budgets.stream()
                                .map(some -> Inquiry.rounded(spend(each, some).cleanliness()))
                                .toList(),
                        orders.stream().map(order -> order.indexOf(each) + 1).toList()));
            }
            return new Found(columns, budgets, curves, all.size() > limit, inquiry.notes());
        }
    }

    /** With nothing to spend, the workspace's weights rank. */
    private PathGoal goal(long budget) {
        return goal(budget == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) budget), Optional.empty());
    }

    /** Samples as a plan for cleaning does, and chooses what to sample by the workspace's weights. */
    private PathGoal sampling() {
        return goal(
                OptionalDouble.of(0),
                Optional.of(inquiry.scope().workspace().config().pathWeights()));
    }

    private PathGoal goal(OptionalDouble budget, Optional<PathWeights> weights) {
        return new PathGoal(limit, budget, OptionalDouble.empty(), OptionalDouble.empty(), weights, false);
    }

    private static List<Long> budgets(List<Ranked> paths, long asked) {
        long most = (long)
                Math.ceil(paths.stream().mapToDouble(PathCurves::fullCost).max().orElse(0));
        TreeSet<Long> budgets = new TreeSet<>(List.of(0L, most, asked));
        for (double decade = 1; decade < most; decade *= 10) {
            for (double step : STEPS_IN_A_DECADE) {
                budgets.add(Math.min(most, (long) (step * decade)));
            }
        }
        return List.copyOf(budgets);
    }

    private static double fullCost(Ranked path) {
        return spend(path, Long.MAX_VALUE).cost();
    }

    private static PathTrust.Outcome spend(Ranked path, long budget) {
        return path.path().trust().spend((double) budget, Double.POSITIVE_INFINITY);
    }
}
