package dev.weft.cleaning.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TailTest {
    private static final int ROWS = 1000;
    private static final int SAMPLES = 200;

    @Test
    void cleanColumnsRarelyBreakHoweverSkewed() {
        Map<String, ToDoubleFunction<Random>> shapes = Map.of(
                "normal", Random::nextGaussian,
                "exponential", random -> -Math.log(random.nextDouble()),
                "lognormal", random -> Math.exp(2 * random.nextGaussian()),
                "Pareto", random -> 1 / random.nextDouble());
        shapes.forEach((name, shape) -> {
            Random random = new Random(1);
            long alarms = IntStream.range(0, SAMPLES)
                    .filter(sample -> outliers(DoubleStream.generate(() -> shape.applyAsDouble(random))
                                    .limit(ROWS))
                            > 0)
                    .count();
            assertThat(alarms).as(name).isLessThanOrEqualTo(SAMPLES / 50);
        });
    }

    @Test
    void outliersDoNotHideEachOther() {
        DoubleStream ages = new Random(2).doubles(ROWS, 18, 90);
        assertThat(outliers(DoubleStream.concat(ages, DoubleStream.of(999, 1001, 1985, 1e9))))
                .isEqualTo(4);
    }

    @Test
    void aLargeSecondPopulationIsNoError() {
        Random random = new Random(3);
        assertThat(outliers(DoubleStream.concat(random.doubles(920, 1, 2), random.doubles(80, 500, 600))))
                .isZero();
    }

    private static int outliers(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int rows = sorted.length;
        List<Tail.Point> points = Arrays.stream(sorted)
                .mapToObj(value -> new Tail.Point(value - sorted[rows / 2], 1))
                .sorted((left, right) -> Double.compare(right.distance(), left.distance()))
                .toList();
        return Tail.find(points, (sorted[rows * 9 / 10] - sorted[rows / 10]) / 2, rows)
                .map(Tail.Break::points)
                .orElse(0);
    }
}
