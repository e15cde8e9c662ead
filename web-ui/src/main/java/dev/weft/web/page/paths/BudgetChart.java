package dev.weft.web.page.paths;

import dev.weft.mediator.JoinWays;
import dev.weft.web.page.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where things lie in the chart of cleanliness against cost. Cost is on a log scale: the first checks gain most. */
public final class BudgetChart {
    public static final int LEFT = 56;
    public static final int RIGHT = 500;
    public static final int TOP = 12;
    public static final int BOTTOM = 200;

    /** In hundredths of a percent, the distances that the lines of the grid may have. */
    private static final List<Integer> GRID_STEPS = List.of(1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000);

    private static final int WHOLE = 10_000;
    private static final int MOST_GRID_STEPS = 5;

    /** A label, and its place along its axis. */
    public record Tick(long at, String label) {}

    private final List<Long> budgets;
    private final long most;
    private final int step;
    private final int floor;

    public BudgetChart(JoinWays found) {
        this.budgets = found.budgets();
        this.most = Math.max(1, budgets.get(budgets.size() - 1));
        double doubt = found.ways().stream()
                .mapToDouble(way -> WHOLE * (1 - way.cleanliness().get(0)))
                .max()
                .orElse(0);
        this.step = GRID_STEPS.stream()
                .filter(each -> each * MOST_GRID_STEPS >= doubt)
                .findFirst()
                .orElseThrow();
        this.floor = WHOLE - step * Math.max(1, (int) Math.ceil(doubt / step));
    }

    public long x(int stop) {
        return across(budgets.get(stop));
    }

    public long y(JoinWays.Way way, int stop) {
        return down(WHOLE * way.cleanliness().get(stop));
    }

    /** One point for each stop of the slider. */
    public String points(JoinWays.Way way) {
        return IntStream.range(0, budgets.size())
                .mapToObj(stop -> x(stop) + "," + y(way, stop))
                .collect(Collectors.joining(" "));
    }

    public List<Tick> costs() {
        return LongStream.concat(
                        LongStream.of(0),
                        LongStream.iterate(1, cost -> cost <= most, cost -> cost * 10)
                                .flatMap(cost -> most < 10_000 ? LongStream.of(cost, 3 * cost) : LongStream.of(cost)))
                .filter(cost -> cost <= most)
                .mapToObj(cost -> new Tick(across(cost), Figures.number(cost)))
                .toList();
    }

    public List<Tick> shares() {
        List<Tick> ticks = new ArrayList<>();
        for (int share = floor; share <= WHOLE; share += step) {
            ticks.add(new Tick(
                    down(share),
                    BigDecimal.valueOf(share, 2).stripTrailingZeros().toPlainString() + "%"));
        }
        return ticks;
    }

    private long across(long cost) {
        return Math.round(LEFT + (RIGHT - LEFT) * Math.log1p((double) cost) / Math.log1p((double) most));
    }

    private long down(double share) {
        return Math.round(BOTTOM - (BOTTOM - TOP) * (share - floor) / (WHOLE - floor));
    }
}
