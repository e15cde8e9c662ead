package dev.weft.cleaning.detect;

import static dev.weft.cleaning.detect.Finding.number;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.profile.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Finds numbers that a wide gap parts from the rest of their column. {@link Tail} says what is wide. */
public final class Outliers implements Detector {
    private static final Set<String> LABELS = Set.of("zip", "zipcode", "postcode", "phone", "fax");
    private static final int FEWEST_ROWS = 12;
    private static final int FEWEST_VALUES = 5;
    private static final int MOST_POINTS = 100_000;

    /** Leaves out infinities and NaN, and keeps differences from overflowing. */
    private static final double LARGEST = 1e300;

    /** The lowest value, the 10th, 50th and 90th percentiles, and the highest value. */
    private record Spread(double min, double low, double median, double high, double max) {
        double bulk() {
            return (high - low) / 2;
        }
    }

    @Override
    public List<RelNode> detect(Subject table) {
        List<RelNode> findings = new ArrayList<>();
        for (Column column : table.columns()) {
            DataType type = column.mostly() == null ? column.type() : column.mostly();
            if (type.isNumber()
                    && isMeasure(column)
                    && table.filled(column) >= FEWEST_ROWS
                    && table.distinct(column) >= FEWEST_VALUES) {
                spread(table, column).filter(spread -> spread.bulk() > 0).ifPresent(spread -> {
                    side(table, column, spread, true).ifPresent(findings::add);
                    side(table, column, spread, false).ifPresent(findings::add);
                });
            }
        }
        return findings;
    }

    /** The size of a key or a telephone number means nothing. */
    private static boolean isMeasure(Column column) {
        return !Names.looksLikeIdentifier(column.name())
                && Names.words(column.name()).stream().noneMatch(LABELS::contains);
    }

    private static Optional<Spread> spread(Subject table, Column column) {
        RelBuilder b = numbers(table, column);
        b.aggregate(
                b.groupKey(),
                b.min(b.field(0)),
                percentile(b, 0.1),
                percentile(b, 0.5),
                percentile(b, 0.9),
                b.max(b.field(0)));
        List<@Nullable Object> row = table.runner().run(b.build()).toList().get(0);
        return row.get(0) == null
                ? Optional.empty()
                : Optional.of(new Spread(at(row, 0), at(row, 1), at(row, 2), at(row, 3), at(row, 4)));
    }

    private static Optional<RelNode> side(Subject table, Column column, Spread spread, boolean above) {
        double reach = above ? spread.max() - spread.median() : spread.median() - spread.min();
        if (reach < Tail.LEAST_JUMP * spread.bulk()) {
            return Optional.empty();
        }
        List<Tail.Point> points = farthest(table, column, spread, above);
        return Tail.find(points, spread.bulk(), table.filled(column)).map(gap -> {
            RelBuilder b = table.rows();
            // The cut lies inside the gap, so that rounding cannot move a value across it.
            double cut = points.get(gap.points() - 1).distance() / 2;
            RexNode value = value(table, b, column);
            b.filter(
                    isFinite(b, value),
                    above
                            ? b.greaterThan(value, number(spread.median() + cut))
                            : b.lessThan(value, number(spread.median() - cut)));
            String why = "far %s the rest of its column, where most values lie between %s and %s"
                    .formatted(above ? "above" : "below", rounded(spread.low()), rounded(spread.high()));
            return new Finding(
                            Literals.text(column.name()),
                            table.text(b, column),
                            number(gap.error()),
                            Literals.text(why),
                            Finding.NO_SUGGESTION)
                    .forEachRow(b);
        });
    }

    private static List<Tail.Point> farthest(Subject table, Column column, Spread spread, boolean above) {
        RelBuilder b = numbers(table, column);
        int wanted = (int) Math.min(MOST_POINTS, Tail.LARGEST_SHARE * table.filled(column)) + Tail.WITNESSES + 1;
        b.aggregate(b.groupKey(0), b.count()).sortLimit(0, wanted, above ? b.desc(b.field(0)) : b.field(0));
        return table.runner().run(b.build()).toList().stream()
                .map(row -> new Tail.Point((at(row, 0) - spread.median()) * (above ? 1 : -1), (long) at(row, 1)))
                .toList();
    }

    private static RelBuilder numbers(Subject table, Column column) {
        RelBuilder b = table.rows();
        b.project(value(table, b, column));
        return b.filter(isFinite(b, b.field(0)));
    }

    private static RexNode value(Subject table, RelBuilder b, Column column) {
        return column.mostly() == null
                ? Expressions.cast(table.cell(b, column), DataType.DOUBLE)
                : Expressions.tryCast(table.text(b, column), DataType.DOUBLE);
    }

    private static RexNode isFinite(RelBuilder b, RexNode value) {
        return b.lessThan(Expressions.call("abs", value), number(LARGEST));
    }

    private static RelBuilder.AggCall percentile(RelBuilder b, double fraction) {
        return b.aggregateCall(Aggregates.named("percentile_cont"), b.field(0), number(fraction));
    }

    private static double at(List<@Nullable Object> row, int column) {
        return ((Number) requireNonNull(row.get(column))).doubleValue();
    }

    private static String rounded(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }
}
