package dev.weft.cleaning.entity.judge;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How often the pairs on one side of a result are wrong: those in it, or the candidates outside it. A forest's chances
 * rank pairs well but are no frequencies, so only ranks are used. From the most doubtful pair on, errors are level at
 * first and then fall as a power of the rank, and the held-out labels weigh a grid of such curves.
 */
final class ErrorCurve {
    private static final int BINS = 512;
    private static final int LEVELS = 32;
    private static final int SLOPES = 7;

    /** How often the most doubtful pairs of all may be wrong. */
    private static final List<Double> CEILINGS = List.of(0.8, 0.4, 0.15, 0.05);

    /** The usual powers. Outside the result it must be above 1, or more candidates would always mean more misses. */
    private static final double INSIDE = 1;

    private static final double OUTSIDE = 2;

    /** The priors' standard deviations, on the scale of logarithms. */
    private static final double SLOPE_SPREAD = 0.3;

    private static final double LEVEL_SPREAD = 2;

    /** Before any label, errors have halved at the rank that is this share of the result's size. */
    private static final double USUAL_LEVEL = 0.02;

    /** A pair that the learner chose was at the boundary once. So far it errs as such pairs do, whatever its rank now. */
    private static final double CHOSEN = 0.5;

    private final boolean matched;
    private final int[] open = new int[BINS];

    /** Each bin's place on the curve: the logarithm of its middle rank. */
    private final double[] places = new double[BINS];

    private final List<Curve> curves;
    private final double[] weights;

    private record Curve(double ceiling, double level, double slope, double logPrior) {
        double error(double place) {
            return ceiling / (1 + Math.exp(slope * (place - level)));
        }
    }

    /** @param isRandom whether a label belongs to the spot checks */
    ErrorCurve(MatchOutcome outcome, boolean matched, List<HeldOut> heldOut, Predicate<HeldOut> isRandom) {
        this.matched = matched;
        List<HeldOut> own =
                heldOut.stream().filter(held -> held.matched() == matched).toList();
        outcome.forEachOpen(matched, (left, right, chance) -> open[bin(chance)]++);
        place(own);
        int size = Math.max(Estimator.FEWEST, outcome.result().pairs().size());
        curves = CEILINGS.stream().flatMap(ceiling -> grid(ceiling, size)).toList();
        List<HeldOut> chosen = own.stream().filter(isRandom.negate()).toList();
        double atBoundary = chosen.stream().filter(HeldOut::isWrong).count() / (chosen.size() + 1.0);
        weights = curves.stream().mapToDouble(Curve::logPrior).toArray();
        for (HeldOut held : own) {
            double share = isRandom.test(held) ? 0 : CHOSEN;
            for (int at = 0; at < weights.length; at++) {
                double error = share * atBoundary + (1 - share) * curves.get(at).error(places[bin(held.chance())]);
                weights[at] += Math.log(held.isWrong() ? error : 1 - error);
            }
        }
        double most = Arrays.stream(weights).max().orElseThrow();
        double total =
                Arrays.stream(weights).map(weight -> Math.exp(weight - most)).sum();
        Arrays.setAll(weights, at -> Math.exp(weights[at] - most) / total);
    }

    /** How many pairs on this side have no label. */
    int open() {
        return Arrays.stream(open).sum();
    }

    /** The chance that an open pair with this score is on the wrong side. */
    double doubt(float chance) {
        return IntStream.range(0, weights.length)
                .mapToDouble(at -> weights[at] * curves.get(at).error(places[bin(chance)]))
                .sum();
    }

    /** The number of errors that a curve expects among the open pairs, for curves drawn by their weights. */
    double[] draw(int draws, SplittableRandom random) {
        double[] errors = curves.stream()
                .mapToDouble(curve -> IntStream.range(0, BINS)
                        .filter(bin -> open[bin] > 0)
                        .mapToDouble(bin -> open[bin] * curve.error(places[bin]))
                        .sum())
                .toArray();
        double[] sums = weights.clone();
        Arrays.parallelPrefix(sums, Double::sum);
        return random.doubles(draws)
                .map(lot -> errors[Math.min(errors.length - 1, Math.abs(Arrays.binarySearch(sums, lot) + 1))])
                .toArray();
    }

    private int bin(float chance) {
        return (int) ((matched ? chance : 1 - chance) * (BINS - 1));
    }

    /** The result has an end, towards which errors die out. So within it a rank is set against the ranks that follow. */
    private void place(List<HeldOut> own) {
        int[] sizes = open.clone();
        own.forEach(held -> sizes[bin(held.chance())]++);
        double all = Arrays.stream(sizes).sum() + 1;
        double before = 0;
        for (int bin = 0; bin < BINS; bin++) {
            double rank = before + (sizes[bin] + 1) / 2.0;
            places[bin] = Math.log(matched ? rank * all / (all - rank) : rank);
            before += sizes[bin];
        }
    }

    private Stream<Curve> grid(double ceiling, int size) {
        return IntStream.range(0, LEVELS * SLOPES).mapToObj(at -> {
            double level = deviation(at % LEVELS, LEVELS);
            double slope = deviation(at / LEVELS, SLOPES);
            return new Curve(
                    ceiling,
                    Math.log(USUAL_LEVEL * size) + LEVEL_SPREAD * level,
                    (matched ? INSIDE : OUTSIDE) * Math.exp(SLOPE_SPREAD * slope),
                    -(level * level + slope * slope) / 2);
        });
    }

    /** Even steps from three standard deviations below to three above. */
    private static double deviation(int step, int steps) {
        return 6.0 * step / (steps - 1) - 3;
    }
}
