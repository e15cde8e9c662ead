package dev.weft.index;

import dev.weft.adapters.data.DataType;
import dev.weft.index.Range.Scale;
import dev.weft.index.Range.Stretch;
import dev.weft.linkage.profile.Axis;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Distribution;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.ValueCount;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.apache.lucene.util.BytesRef;

/** What the index keeps of a column's distribution: enough to tell how well the column fits a range. */
final class Spread {
    /** The share given to a range that may hold values, though the estimate comes to none. */
    private static final double LEAST_SHARE = 0.001;

    private static final int HEADER = 3;

    /** As {@link Axis#step}. */
    private final double step;
    /** Whether {@code points} are all values and {@code shares} theirs, and not quantiles and a histogram. */
    private final boolean isExact;

    private final double[] points;
    private final double[] shares;

    private Spread(double step, boolean isExact, double[] points, double[] shares) {
        this.step = step;
        this.isExact = isExact;
        this.points = points;
        this.shares = shares;
    }

    /** The spread of a column of numbers, dates or times that has any. */
    static Optional<Spread> of(ColumnProfile column) {
        Distribution distribution = column.distribution();
        if (distribution.quantiles().isEmpty()) {
            return Optional.empty();
        }
        DataType type = column.valueType();
        double step = Axis.step(type);
        List<ValueCount> all = column.frequent().stream()
                .filter(value -> !Double.isNaN(Axis.position(value.value(), type)))
                .sorted(Comparator.comparingDouble(value -> Axis.position(value.value(), type)))
                .toList();
        if (column.distinct() == column.frequent().size() && !all.isEmpty()) {
            double rows = all.stream().mapToLong(ValueCount::rows).sum();
            return Optional.of(new Spread(
                    step,
                    true,
                    all.stream()
                            .mapToDouble(value -> Axis.position(value.value(), type))
                            .toArray(),
                    all.stream().mapToDouble(value -> value.rows() / rows).toArray()));
        }
        // A bucket that is empty in a sample need not be so in the table.
        double least = distribution.sampled() ? LEAST_SHARE : 0;
        return Optional.of(new Spread(
                step,
                false,
                distribution.quantiles().stream().mapToDouble(point -> point).toArray(),
                distribution.histogram().stream()
                        .mapToDouble(share -> Math.max(share, least))
                        .toArray()));
    }

    static Scale scaleOf(ColumnProfile column) {
        DataType type = column.valueType();
        if (!type.isNumber()) {
            return type.isTemporal() ? Scale.DATE : Scale.TIME_OF_DAY;
        }
        boolean isYear = type.isInteger()
                && Names.words(column.name()).stream().anyMatch(word -> word.endsWith("year") || word.equals("yr"))
                && String.valueOf(column.max()).matches("[12]\\d{3}");
        return isYear ? Scale.YEAR : Scale.NUMBER;
    }

    BytesRef toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * (HEADER + points.length + shares.length));
        bytes.asDoubleBuffer()
                .put(step)
                .put(isExact ? 1 : 0)
                .put(points.length)
                .put(points)
                .put(shares);
        return new BytesRef(bytes.array());
    }

    static Spread fromBytes(BytesRef bytes) {
        DoubleBuffer numbers =
                ByteBuffer.wrap(bytes.bytes, bytes.offset, bytes.length).asDoubleBuffer();
        double step = numbers.get();
        boolean isExact = numbers.get() > 0;
        double[] points = new double[(int) numbers.get()];
        double[] shares = new double[numbers.get(points).remaining()];
        numbers.get(shares);
        return new Spread(step, isExact, points, shares);
    }

    double least() {
        return points[0];
    }

    double greatest() {
        return points[points.length - 1];
    }

    /** Whether {@link #share} is counted, and no estimate. */
    boolean isExactFor(Stretch range) {
        return isExact || (range.from() <= least() && range.to() >= greatest());
    }

    /** The share of the values that lie in a range. It is 0 only if surely none does. */
    double share(Stretch range) {
        double from = step == 0 ? range.from() : Math.ceil(range.from() / step) * step;
        double to = step == 0 ? range.to() : Math.floor(range.to() / step) * step;
        if (from > to || from > greatest() || to < least()) {
            return 0;
        }
        if (from <= least() && to >= greatest()) {
            return 1;
        }
        double share = 0;
        if (isExact) {
            for (int at = 0; at < points.length; at++) {
                share += points[at] >= from && points[at] <= to ? shares[at] : 0;
            }
            return share;
        }
        for (int at = 1; at < points.length; at++) {
            share += partWithin(points[at - 1], points[at], from, to) / (points.length - 1);
        }
        // Quantiles smear values over a gap, which the histogram shows.
        double most = inBuckets(from, to);
        boolean holdsQuantile = DoubleStream.of(points).anyMatch(point -> point >= from && point <= to);
        return most == 0 && !holdsQuantile ? 0 : Math.max(LEAST_SHARE, Math.min(share, most));
    }

    /** How much of a range lies between the least and the greatest value; all, if the range is open. */
    double reach(Stretch range) {
        return Double.isInfinite(range.to() - range.from())
                ? 1
                : partWithin(range.from(), range.to(), least(), greatest());
    }

    private double partWithin(double start, double end, double from, double to) {
        if (start >= from && end <= to) {
            return 1;
        }
        double shared = Math.min(end, to) - Math.max(start, from) + step;
        return shared <= 0 ? 0 : Math.min(1, shared / (end - start + step));
    }

    private double inBuckets(double from, double to) {
        double share = 0;
        for (int bucket = bucketOf(from); bucket <= bucketOf(to); bucket++) {
            share += shares[bucket];
        }
        return share;
    }

    private int bucketOf(double position) {
        double along = (position / 2 - least() / 2) / (greatest() / 2 - least() / 2);
        return Math.max(0, Math.min(shares.length - 1, (int) (along * shares.length)));
    }
}
