package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The metrics that are taken in one go, from values that are prepared in one way. */
enum Gauge {
    TRIGRAMS(Metric.TRIGRAMS, Metric.TRIGRAMS_CONTAINED),
    WORDS(Metric.WORDS, Metric.WORDS_CONTAINED, Metric.RAREST_WORD),
    NUMBERS(Metric.NUMBERS, Metric.NUMBERS_CONTAINED),
    SPELLING(Metric.SPELLING),
    CODES(Metric.SHARED_CODE, Metric.NEAREST_CODE),
    QUANTITY(Metric.NEARNESS, Metric.RATIO);

    static final int MOST_METRICS = 3;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<Metric> metrics;

    /** Writes a gauge's metrics in their order, with NaN for what a missing value leaves unknown. */
    interface Reader {
        void read(int left, int right, float[] values);
    }

    Gauge(Metric... metrics) {
        this.metrics = List.of(metrics);
    }

    Reader prepare(Corpus corpus, Attribute attribute, String[] texts) {
        return switch (this) {
            case TRIGRAMS -> overlaps(new Bags(texts, Cut.TRIGRAMS));
            case WORDS -> overlaps(new Bags(texts, Cut.WORDS));
            case NUMBERS -> overlaps(new Bags(texts, Cut.NUMBERS));
            case SPELLING ->
                spellings(Arrays.stream(texts).parallel().map(Plain::squeezed).toArray(String[]::new));
            case CODES -> codes(new ModelNumbers(texts));
            case QUANTITY ->
                quantities(IntStream.range(0, corpus.size())
                        .parallel()
                        .mapToDouble(record -> attribute.quantity(corpus, record))
                        .toArray());
        };
    }

    private static Reader overlaps(Bags bags) {
        return (left, right, values) -> {
            Bags.Overlap overlap = bags.overlap(left, right);
            values[0] = overlap.cosine();
            values[1] = overlap.most();
            values[2] = overlap.rarest();
        };
    }

    private static Reader spellings(String[] texts) {
        return (left, right, values) -> values[0] = texts[left].isEmpty() || texts[right].isEmpty()
                ? Float.NaN
                : EditDistance.likeness(texts[left], texts[right]);
    }

    private static Reader codes(ModelNumbers codes) {
        return (left, right, values) -> {
            values[0] = codes.shared(left, right);
            values[1] = codes.nearest(left, right);
        };
    }

    private static Reader quantities(double[] numbers) {
        return (left, right, values) -> {
            double apart = Math.abs(numbers[left] - numbers[right]);
            values[0] = (float) (1 / (1 + Math.log1p(apart)));
            // Zero is no share of anything, and often stands for a number that is not known.
            values[1] = numbers[left] == 0 || numbers[right] == 0
                    ? Float.NaN
                    : (float) (1 - apart / Math.max(Math.abs(numbers[left]), Math.abs(numbers[right])));
        };
    }
}
