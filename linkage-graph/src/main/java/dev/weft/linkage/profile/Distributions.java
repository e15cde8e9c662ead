package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.linkage.profile.ValueSample.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out a {@link Distribution} from a column's values, or from a sample of them. */
final class Distributions {
    private static final int PATTERNS = 5;
    private static final int WORDS = 10;
    private static final int STEPS = Distribution.BUCKETS;

    private Distributions() {}

    /** Takes the least and greatest position among all values, which a sample may lack; NaN if none has one. */
    static Distribution of(List<Entry> entries, boolean sampled, DataType type, double low, double high) {
        if (entries.isEmpty() || type.kind() == DataType.Kind.BYTES) {
            return Distribution.NONE;
        }
        boolean text = type.kind() == DataType.Kind.TEXT;
        Map<String, Double> patterns = new HashMap<>();
        Map<String, Double> words = new HashMap<>();
        List<Entry> line = new ArrayList<>();
        double rows = 0;
        double characters = 0;
        int shortest = Integer.MAX_VALUE;
        int longest = 0;
        for (Entry entry : entries) {
            rows += entry.rows();
            characters += entry.rows() * entry.length();
            shortest = Math.min(shortest, entry.length());
            longest = Math.max(longest, entry.length());
            if (text || type.isNumber()) {
                patterns.merge(ValueTexts.pattern(entry.text()), entry.rows(), Double::sum);
            }
            if (text) {
                ValueTexts.words(entry.text()).forEach(word -> words.merge(word, entry.rows(), Double::sum));
            }
            if (!Double.isNaN(entry.position())) {
                line.add(entry);
            }
        }
        // A word of one row says nothing of the column.
        words.values().removeIf(holders -> holders < 2);
        line.sort(Comparator.comparingDouble(Entry::position));
        double placed = line.stream().mapToDouble(Entry::rows).sum();
        return new Distribution(
                sampled,
                line.isEmpty() ? List.of() : quantiles(line, placed, low, high),
                line.isEmpty() || low == high ? List.of() : histogram(line, low, high),
                new Distribution.Lengths(shortest, characters / rows, longest),
                commonest(patterns, rows, PATTERNS),
                commonest(words, rows, WORDS));
    }

    /** As SQL's {@code percentile_disc}: the first value at which the share of rows is reached. */
    private static List<Double> quantiles(List<Entry> line, double rows, double low, double high) {
        List<Double> quantiles = new ArrayList<>(List.of(low));
        double passed = 0;
        for (Entry entry : line) {
            passed += entry.rows();
            while (quantiles.size() < STEPS && passed * STEPS >= rows * quantiles.size()) {
                quantiles.add(entry.position());
            }
        }
        quantiles.add(high);
        return List.copyOf(quantiles);
    }

    private static List<Double> histogram(List<Entry> line, double low, double high) {
        double[] buckets = new double[STEPS];
        for (Entry entry : line) {
            // Scaled down first, since the distance between two doubles may be too large for one.
            double bucket = (entry.position() / 64 - low / 64) * STEPS / (high / 64 - low / 64);
            buckets[Math.min(STEPS - 1, (int) bucket)] += entry.rows();
        }
        // A sample may miss the least and the greatest value, which are known to be there.
        buckets[0] = Math.max(1, buckets[0]);
        buckets[STEPS - 1] = Math.max(1, buckets[STEPS - 1]);
        double rows = Arrays.stream(buckets).sum();
        return Arrays.stream(buckets).mapToObj(bucket -> bucket / rows).toList();
    }

    private static List<Share> commonest(Map<String, Double> counts, double rows, int limit) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(limit)
                .map(count -> new Share(count.getKey(), count.getValue() / rows))
                .toList();
    }
}
