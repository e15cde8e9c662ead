package dev.weft.cleaning.learn;

import dev.weft.adapters.data.ColumnName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the cells to ask about. A question is worth what it is expected to mend, plus what its answer will teach about
 * cells like it: those of the same column and shape, and those doubted for the same reason. The second part shrinks with
 * each like cell that is answered or chosen, so a batch is varied.
 */
public final class Syllabus {
    /** A cell with a lower chance of being wrong counts as one that nothing doubts. */
    private static final double DOUBTED = 0.05;

    /** While suspects wait, at most one question in this many is about a cell that nothing doubts. */
    private static final int EXPLORING_TURN = 4;

    /** A cell that could be asked about. Its impact is the number of result cells that it touches. */
    public interface Cell {
        ColumnName place();

        @Nullable
        String value();

        double error();

        @Nullable
        String why();

        double impact();

        double cost();

        /** How many result cells an answer is expected to mend. */
        default double gain() {
            return error() * impact();
        }
    }

    /** Cells that one answer speaks for. */
    private static final class Kin {
        int cells;
        int chosen;
        int confirmed;
        int corrected;
    }

    private record Option<T>(T cell, int order, Kin shape, Kin doubted, Kin reason, double unit) {}

    private record Rated<T>(Option<T> option, double worth) {}

    private final Map<List<Object>, Kin> kin = new HashMap<>();
    private int answers;

    /** Takes an answer that was given earlier. */
    public void answered(ColumnName column, Example answer) {
        Kin shape = kin(column, "shape", ValueShape.of(answer.was()));
        shape.corrected += answer.isCorrection() ? 1 : 0;
        shape.confirmed += answer.isCorrection() ? 0 : 1;
        answers++;
    }

    private Kin kin(Object... traits) {
        return kin.computeIfAbsent(List.of(traits), first -> new Kin());
    }

    /**
     * The questions that a budget buys, in the order in which to ask them. One that is too dear for what is left is passed
     * over. Ties go to the earlier cell.
     */
    public <T extends Cell> List<T> choose(List<T> cells, BigDecimal budget, int most) {
        Comparator<Rated<T>> bestFirst = Comparator.<Rated<T>>comparingDouble(rated -> -rated.worth())
                .thenComparingInt(rated -> rated.option().order());
        PriorityQueue<Rated<T>> doubted = new PriorityQueue<>(bestFirst);
        PriorityQueue<Rated<T>> others = new PriorityQueue<>(bestFirst);
        for (Option<T> option : options(cells, budget.doubleValue())) {
            (option.cell().error() < DOUBTED ? others : doubted).add(new Rated<>(option, worth(option)));
        }
        long suspects = cells.stream().filter(cell -> cell.error() > 0.5).count();
        List<T> chosen = new ArrayList<>();
        BigDecimal left = budget;
        while (chosen.size() < most && left.signum() > 0) {
            double bestDoubted = best(doubted, left);
            double bestOther = best(others, left);
            if (doubted.isEmpty() && others.isEmpty()) {
                break;
            }
            boolean mayExplore =
                    (answers + chosen.size() + 1) % EXPLORING_TURN == 0 || doubted.isEmpty() || suspects == 0;
            Option<T> option = (mayExplore && bestOther > bestDoubted ? others : doubted)
                    .remove()
                    .option();
            chosen.add(option.cell());
            left = left.subtract(BigDecimal.valueOf(option.cell().cost()));
            suspects -= option.cell().error() > 0.5 ? 1 : 0;
            option.doubted().chosen++;
            option.reason().chosen++;
        }
        return chosen;
    }

    /** Brings the best cell that can be paid for to the head. Worth only falls, so it is the first that is up to date. */
    private static <T extends Cell> double best(PriorityQueue<Rated<T>> queue, BigDecimal left) {
        while (!queue.isEmpty()) {
            Rated<T> head = queue.element();
            boolean isAffordable =
                    left.compareTo(BigDecimal.valueOf(head.option().cell().cost())) >= 0;
            double worth = worth(head.option());
            if (isAffordable && worth >= head.worth()) {
                return worth;
            }
            queue.remove();
            if (isAffordable) {
                queue.add(new Rated<>(head.option(), worth));
            }
        }
        return -1;
    }

    /**
     * A lesson is measured in the impact of an ordinary cell of its column. Where a few doubted cells carry far more of
     * the result than that, mending them comes first, and lessons count for as much less.
     */
    private <T extends Cell> List<Option<T>> options(List<T> candidates, double budget) {
        Map<ColumnName, List<Double>> impacts = new HashMap<>();
        candidates.forEach(cell -> impacts.computeIfAbsent(cell.place(), first -> new ArrayList<>())
                .add(cell.impact()));
        double topGain = candidates.stream()
                .map(Cell::gain)
                .sorted(Comparator.reverseOrder())
                .limit((long) Math.ceil(budget))
                .mapToDouble(gain -> gain)
                .average()
                .orElse(0);
        Map<ColumnName, Double> units = new HashMap<>();
        impacts.forEach((column, all) -> {
            double median = all.stream().sorted().toList().get(all.size() / 2);
            units.put(column, median >= topGain ? median : median * Math.pow(median / topGain, 2));
        });
        List<Option<T>> options = new ArrayList<>();
        for (T cell : candidates) {
            String shape = ValueShape.of(cell.value());
            int band = cell.error() < DOUBTED ? 0 : cell.error() <= 0.5 ? 1 : 2;
            Kin doubted = kin(cell.place(), band, shape);
            Kin reason = kin(cell.place(), "reason", String.valueOf(cell.why()));
            doubted.cells++;
            reason.cells++;
            options.add(new Option<>(
                    cell,
                    options.size(),
                    kin(cell.place(), "shape", shape),
                    doubted,
                    reason,
                    units.getOrDefault(cell.place(), 0.0)));
        }
        return options;
    }

    private static double worth(Option<? extends Cell> option) {
        Cell cell = option.cell();
        Kin shape = option.shape();
        int known = shape.confirmed + shape.corrected;
        double unsure = 4 * cell.error() * (1 - cell.error());
        // Cells that pass for clean, where others of their shape were not, are worth a closer look.
        double open = cell.error() < DOUBTED ? 0.6 + 3.0 * shape.corrected / (known + 1) : 1.5 + 2 * unsure;
        double ofShape = open * Math.log(option.doubted().cells) / Math.pow(1 + known + option.doubted().chosen, 1.5);
        double ofReason = cell.error() < DOUBTED
                ? 0
                : unsure * Math.log(1 + option.reason().cells) / Math.pow(1 + option.reason().chosen, 2);
        return (cell.gain() + option.unit() * (ofShape + ofReason)) / cell.cost();
    }
}
