package dev.weft.mediator.discovery;

import static dev.weft.linkage.profile.Distribution.BUCKETS;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.linkage.profile.Axis;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Distribution;
import dev.weft.linkage.profile.Share;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the figures of one column's profile. */
public final class ColumnFigures {
    static final List<Field> FIELDS = List.of(
            new Field("figure", DataType.TEXT),
            new Field("value", DataType.TEXT),
            new Field("percent", DataType.decimal(7, 4)),
            new Field("sampled", DataType.BOOLEAN));

    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final List<Integer> PERCENTS = List.of(5, 25, 50, 75, 95);

    private record Bucket(double from, double share) {}

    private final ColumnProfile column;
    private final Distribution spread;

    public ColumnFigures(ColumnProfile column) {
        this.column = column;
        this.spread = column.distribution();
    }

    /** A row of the {@link #FIELDS} for each figure. */
    List<List<@Nullable Object>> rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        rows.add(row("semantic type", column.semanticType(), null, false));
        rows.add(row("values", column.values(), null, false));
        rows.add(row("nulls", column.nulls(), null, false));
        rows.add(row("distinct", column.distinct(), null, false));
        rows.add(row("min", column.min(), null, false));
        PERCENTS.forEach(percent -> rows.add(row(percent + "% quantile", quantile(percent), null, spread.sampled())));
        rows.add(row("max", column.max(), null, false));
        if (!spread.equals(Distribution.NONE)) {
            rows.add(row("shortest", spread.lengths().shortest(), null, spread.sampled()));
            rows.add(row("mean length", rounded(spread.lengths().mean(), 1), null, spread.sampled()));
            rows.add(row("longest", spread.lengths().longest(), null, spread.sampled()));
        }
        buckets().forEach(it -> rows.add(row("histogram from", bound(it.from), it.share, spread.sampled())));
        column.frequent()
                .forEach(it ->
                        rows.add(row("frequent", it.value(), (double) it.rows() / (double) column.values(), false)));
        spread.patterns().forEach(it -> rows.add(row("pattern", it.text(), it.share(), spread.sampled())));
        spread.words().forEach(it -> rows.add(row("word", it.text(), it.share(), spread.sampled())));
        rows.removeIf(row -> row.get(1) == null);
        return rows;
    }

    private static List<@Nullable Object> row(
            String figure, @Nullable Object value, @Nullable Double share, boolean sampled) {
        return Arrays.<@Nullable Object>asList(
                figure,
                value == null ? null : value.toString(),
                share == null ? null : rounded(100 * share, 4),
                sampled);
    }

    private static BigDecimal rounded(double number, int decimals) {
        return BigDecimal.valueOf(number).setScale(decimals, RoundingMode.HALF_UP);
    }

    /** Each bucket of the histogram, by the value that it starts at. */
    public List<Share> histogram() {
        return buckets().stream().map(it -> new Share(bound(it.from), it.share)).toList();
    }

    @Nullable
    String quantile(int percent) {
        return spread.quantiles().isEmpty()
                ? null
                : Axis.text(spread.quantiles().get(percent * BUCKETS / 100), column.valueType());
    }

    /** The histogram as one bar for each bucket, with a dot for an empty one. */
    @Nullable
    String bars() {
        double most =
                spread.histogram().stream().mapToDouble(share -> share).max().orElse(0);
        return most == 0
                ? null
                : buckets().stream()
                        .map(it -> it.share == 0
                                ? "·"
                                : "" + BARS.charAt((int) Math.ceil(it.share / most * BARS.length()) - 1))
                        .collect(Collectors.joining());
    }

    /** The commonest pattern of a text, with its share, which is 100% only if there is no other. */
    @Nullable
    String pattern() {
        return spread.patterns().stream()
                .findFirst()
                .filter(first -> column.valueType().kind() == DataType.Kind.TEXT && first.share() >= 0.01)
                .map(first -> first.text() + " ("
                        + (spread.patterns().size() == 1 ? 100 : Math.min(99, Math.round(100 * first.share()))) + "%)")
                .orElse(null);
    }

    /** Among whole numbers and dates, a bucket that lies between two neighbours is left out. */
    private List<Bucket> buckets() {
        List<Bucket> buckets = new ArrayList<>();
        for (int at = 0; at < spread.histogram().size(); at++) {
            double share = spread.histogram().get(at);
            if (share > 0 || start(at) < start(at + 1)) {
                buckets.add(new Bucket(start(at), share));
            }
        }
        return buckets;
    }

    private double start(int bucket) {
        double low = spread.quantiles().get(0);
        double start = low + (spread.quantiles().get(BUCKETS) / 64 - low / 64) * bucket / BUCKETS * 64;
        double step = Axis.step(column.valueType());
        return !Double.isFinite(start) ? low : step == 0 ? start : Math.ceil(start / step) * step;
    }

    private String bound(double position) {
        return Axis.text(
                Axis.step(column.valueType()) > 0
                        ? position
                        : BigDecimal.valueOf(position)
                                .round(new MathContext(12))
                                .doubleValue(),
                column.valueType());
    }
}
