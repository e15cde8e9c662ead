package dev.weft.cleaning.detect;

import java.util.List;
import java.util.Optional;

/**
 * Decides where one side of a column of numbers breaks off. Being far from the median is not enough, since a skewed
 * column has such values by nature: there must be a gap, wider than the spacing of the values just inside it explains.
 *
 * <p>In a tail of index {@code s} (Hill's estimate), the logarithmic gap after the j-th farthest value is about
 * exponential with mean {@code s / j}. A gap's surprise is its width in units of that mean.
 */
final class Tail {
    /** An outlier lies at least this many times as far from the median as the nearest value that is not one. */
    static final double LEAST_JUMP = 3;

    /** More values than this share are a population of their own. */
    static final double LARGEST_SHARE = 0.05;

    /** The number of rows inside a gap from which the tail's index is estimated. */
    static final int WITNESSES = 30;

    /** Chance alone exceeds this in about one tail in a thousand. */
    private static final double LEAST_SURPRISE = 7;

    /** That of a normal tail. A few evenly spaced values would otherwise make any gap look surprising. */
    private static final double LEAST_INDEX = 0.25;

    /** A distinct value, by its distance from the median. */
    record Point(double distance, long rows) {}

    /** The given number of farthest points are outliers, each wrong with this chance. */
    record Break(int points, double error) {}

    private Tail() {}

    /**
     * The innermost break.
     *
     * @param points the farthest first
     * @param bulk a distance above zero within which values are ordinary
     */
    static Optional<Break> find(List<Point> points, double bulk, long rows) {
        Break found = null;
        long beyond = 0;
        for (int count = 1; count <= points.size(); count++) {
            Point last = points.get(count - 1);
            beyond += last.rows();
            if (beyond > Math.max(1, LARGEST_SHARE * rows)) {
                break;
            }
            List<Point> inside = witnesses(points.subList(count, points.size()));
            double jump = last.distance()
                    / Math.max(bulk, inside.isEmpty() ? 0 : inside.get(0).distance());
            if (jump >= LEAST_JUMP) {
                double surprise = count * Math.log(jump) / index(inside, count, bulk);
                if (surprise >= LEAST_SURPRISE) {
                    found = new Break(count, 0.95 - 0.35 * LEAST_SURPRISE / surprise);
                }
            }
        }
        return Optional.ofNullable(found);
    }

    /** Counted in rows, since a column of few values has a short tail however wide the steps between them. */
    private static List<Point> witnesses(List<Point> inside) {
        int points = 0;
        for (long rows = 0; rows < WITNESSES && points < inside.size(); points++) {
            rows += inside.get(points).rows();
        }
        return inside.subList(0, points);
    }

    /** The points beyond the gap count as if they lay at its inner edge. Leaving them out would make the tail thin. */
    private static double index(List<Point> inside, int beyond, double bulk) {
        double floor = Math.max(
                bulk, inside.isEmpty() ? 0 : inside.get(inside.size() - 1).distance());
        List<Point> tail =
                inside.stream().filter(point -> point.distance() >= floor).toList();
        if (tail.isEmpty()) {
            return LEAST_INDEX;
        }
        double excess = beyond * Math.log(tail.get(0).distance() / floor);
        for (Point point : tail) {
            excess += (double) point.rows() * Math.log(point.distance() / floor);
        }
        return Math.max(
                LEAST_INDEX,
                excess / (double) tail.stream().mapToLong(Point::rows).sum());
    }
}
