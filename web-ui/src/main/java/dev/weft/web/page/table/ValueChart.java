package dev.weft.web.page.table;

import dev.weft.mediator.TableOutline;
import dev.weft.mediator.TableOutline.Bar;
import dev.weft.web.page.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column's values as bars: a histogram where they have an order, and else the commonest.
 *
 * @param isHistogram whether the bars are stretches of a range
 */
public record ValueChart(List<Bar> bars, boolean isHistogram) {
    public static final int WIDTH = 160;
    public static final int HEIGHT = 32;
    private static final int LOWEST_BAR = 2;
    private static final int MOST_COMMON = 10;
    private static final int LONGEST_LABEL = 40;

    /** The commonest values say little of a column unless they fill this share of it. */
    private static final double LEAST_TELLING = 0.1;

    /** A bar where it is drawn. */
    public record Box(int x, int y, int width, int height, String label) {}

    /** There is none for a column whose values have no order and seldom repeat. */
    public static Optional<ValueChart> of(TableOutline.Figures column) {
        if (!column.histogram().isEmpty()) {
            return Optional.of(new ValueChart(column.histogram(), true));
        }
        return Optional.of(new ValueChart(column.frequent(), false))
                .filter(chart -> column.distinct() < column.values())
                .filter(chart -> chart.bars.stream().mapToDouble(Bar::share).sum() >= LEAST_TELLING);
    }

    /** What stands in the place of a chart for a column that has none. */
    public static String instead(TableOutline.Figures column) {
        if (column.values() == 0) {
            return "no values";
        }
        if (column.distinct() == column.values()) {
            return "all different";
        }
        return column.frequent().size() < Math.min(MOST_COMMON, column.distinct()) ? "long values" : "many different";
    }

    public List<Box> boxes() {
        double most = bars.stream().mapToDouble(Bar::share).max().orElseThrow();
        int slots = isHistogram ? bars.size() : MOST_COMMON;
        return IntStream.range(0, bars.size())
                .mapToObj(at -> {
                    double share = bars.get(at).share();
                    int height = share == 0 ? 0 : Math.max(LOWEST_BAR, (int) Math.round(share / most * HEIGHT));
                    int x = at * WIDTH / slots;
                    int width = (at + 1) * WIDTH / slots - x - (isHistogram ? 1 : 3);
                    return new Box(x, HEIGHT - height, width, height, label(bars.get(at)));
                })
                .toList();
    }

    /** All that the bars show, in words. */
    public String description() {
        return bars.stream()
                .map(this::label)
                .collect(Collectors.joining("; ", isHistogram ? "Histogram: " : "Commonest values: ", ""));
    }

    private String label(Bar bar) {
        return (isHistogram ? "from " : "") + Wording.brief(bar.value(), LONGEST_LABEL) + ": "
                + Figures.percent(bar.share());
    }
}
