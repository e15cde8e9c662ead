package dev.weft.cleaning.detect;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;

/** Finds numbers and dates that a wide gap parts from the rest of their column. {@link Tail} says what is wide. */
final class Outliers implements Detector {
    private static final int FEWEST_ROWS = 12;
    private static final int FEWEST_VALUES = 5;
    private static final int FEW_VALUES = 30;
    private static final int ROWS_FOR_FEW = 100;
    private static final int TIMES_LARGER = 10;
    private static final double NEARLY_ALL = 0.97;

    /** Leaves out infinities, and keeps differences from overflowing. */
    private static final double LARGEST = 1e300;

    private static final Pattern MOMENT =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]([01]\\d|2[0-3])(:[0-5]\\d){1,2}(\\.\\d+)? ?(Z|[+-][\\d:]+)?)?");

    private record Placed(double position, Census.Value value) {}

    /** Where a value lies on its type's line, in days for dates. NaN if it is not of the type. */
    static double position(DataType type, String text) {
        if (type.isNumber()) {
            String digits = text.strip();
            Double number = digits.isEmpty() || Character.isLetter(digits.charAt(digits.length() - 1))
                    ? null
                    : Doubles.tryParse(digits);
            return number == null ? Double.NaN : number;
        }
        if (!MOMENT.matcher(text).matches()) {
            return Double.NaN;
        }
        try {
            return (double) LocalDate.parse(text.substring(0, 10)).toEpochDay();
        } catch (DateTimeParseException e) {
            return Double.NaN;
        }
    }

    @Override
    public Map<String, Finding> detect(Subject column) {
        DataType type = column.lineType();
        Map<String, Finding> found = new HashMap<>();
        if (!(type.isNumber() || type.isTemporal()) || column.census().filled() < FEWEST_ROWS) {
            return found;
        }
        if (type.isNumber() && column.census().distinct() <= FEW_VALUES) {
            amongFew(column, found);
        }
        if (column.isLabel()) {
            return found;
        }
        List<Placed> line = line(column, type);
        if (line.size() < FEWEST_VALUES) {
            return found;
        }
        Placed low = quantile(line, 0.1);
        Placed high = quantile(line, 0.9);
        double median = quantile(line, 0.5).position();
        // Events come in bursts, so a pause of months is no gap.
        double bulk = Math.max(type.isTemporal() ? 365 : 0, (high.position() - low.position()) / 2);
        if (bulk == 0) {
            return found;
        }
        for (boolean above : List.of(true, false)) {
            List<Placed> side = above ? Lists.reverse(line) : line;
            List<Tail.Point> points = Lists.transform(
                    side,
                    it -> new Tail.Point(
                            (it.position() - median) * (above ? 1 : -1),
                            it.value().rows()));
            Tail.find(points, bulk, column.census().filled()).ifPresent(gap -> {
                String why = "far %s the rest of its column, where most values lie between %s and %s"
                        .formatted(above ? "above" : "below", shown(type, low), shown(type, high));
                Finding finding = new Finding(Finding.Kind.OUTLIER, gap.error(), why);
                side.subList(0, gap.points()).forEach(it -> found.put(it.value().text(), finding));
            });
        }
        return found;
    }

    /** Flags, grades and small codes have no tail to go by, so only another order of magnitude sets a number apart. */
    private static void amongFew(Subject column, Map<String, Finding> found) {
        List<Placed> line = line(column, column.lineType());
        if (line.isEmpty() || column.census().filled() < ROWS_FOR_FEW) {
            return;
        }
        Placed top = quantile(line, NEARLY_ALL);
        for (int at = line.indexOf(top) + 1; at < line.size() && top.position() > 0; at++) {
            if (line.get(at).position() >= TIMES_LARGER * line.get(at - 1).position()) {
                String why = "far above the few values of its column, which end at "
                        + shown(column.lineType(), line.get(at - 1));
                line.subList(at, line.size())
                        .forEach(it -> found.put(it.value().text(), new Finding(Finding.Kind.OUTLIER, 0.7, why)));
                return;
            }
        }
    }

    /** Whether a number lies among the middle 98% of a column's numbers. */
    static DoublePredicate bulk(Subject column) {
        List<Placed> line = line(column, DataType.DOUBLE);
        if (line.isEmpty()) {
            return number -> false;
        }
        double low = quantile(line, 0.01).position();
        double high = quantile(line, 0.99).position();
        return number -> low <= number && number <= high;
    }

    private static List<Placed> line(Subject column, DataType type) {
        return column.values().stream()
                .map(value -> new Placed(position(type, value.text()), value))
                .filter(it -> Math.abs(it.position()) < LARGEST)
                .sorted(Comparator.comparingDouble(Placed::position))
                .toList();
    }

    private static Placed quantile(List<Placed> line, double share) {
        double left = share
                * (double) line.stream().mapToLong(it -> it.value().weight()).sum();
        for (Placed placed : line) {
            left -= (double) placed.value().weight();
            if (left < 0) {
                return placed;
            }
        }
        return line.get(line.size() - 1);
    }

    private static String shown(DataType type, Placed placed) {
        return type.isNumber()
                ? BigDecimal.valueOf(placed.position())
                        .round(new MathContext(4))
                        .stripTrailingZeros()
                        .toPlainString()
                : LocalDate.ofEpochDay((long) placed.position()).toString();
    }
}
