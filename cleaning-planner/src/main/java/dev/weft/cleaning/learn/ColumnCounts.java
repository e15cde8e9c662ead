package dev.weft.cleaning.learn;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How often a column has each value, word and shape. Past a limit no new ones are counted, to bound memory. */
final class ColumnCounts {
    private static final int MOST_COUNTED = 20_000;
    private static final int MOST_SEARCHED = 1_000;

    private final Multiset<String> values = HashMultiset.create();
    private final Multiset<String> words = HashMultiset.create();
    private final Multiset<String> shapes = HashMultiset.create();
    private long cells;
    private @Nullable List<String> commonValues;
    private @Nullable List<String> commonWords;

    /** Counts one cell. All are counted before the first is judged. */
    void add(@Nullable String value) {
        cells++;
        count(shapes, ValueShape.of(value));
        if (value != null) {
            count(values, value);
            ValueShape.tokens(value).stream().filter(ValueShape::isWord).forEach(word -> count(words, word));
        }
    }

    private static void count(Multiset<String> counts, String text) {
        if (counts.elementSet().size() < MOST_COUNTED || counts.contains(text)) {
            counts.add(text);
        }
    }

    int count(@Nullable String value) {
        return value == null ? shapes.count(ValueShape.of(null)) : values.count(value);
    }

    double share(@Nullable String value) {
        return count(value) / (cells + 1.0);
    }

    /** How many times as common one shape is as another. */
    double ratio(String shape, String other) {
        return shapes.count(shape) / Math.max(1.0, shapes.count(other));
    }

    double shareOfShape(String shape) {
        return shapes.count(shape) / (cells + 1.0);
    }

    /** The commonest value that passes the test and is some times as common as the given one, or else the given one. */
    String commonerValue(String value, int times, Predicate<String> test) {
        return commoner(commonValues(), values, value, times, test);
    }

    /** A value's share of the cells that hold it or one of its rivals. It is 1 for a value that no cell holds. */
    double shareAmong(String value, Predicate<String> isRival) {
        int rivals = commonValues().stream()
                .filter(other -> !other.equals(value) && isRival.test(other))
                .mapToInt(values::count)
                .sum();
        return count(value) == 0 ? 1 : count(value) / (double) (count(value) + rivals);
    }

    private List<String> commonValues() {
        if (commonValues == null) {
            commonValues = commonest(values);
        }
        return commonValues;
    }

    String commonerWord(String word, int times, Predicate<String> test) {
        if (commonWords == null) {
            commonWords = commonest(words);
        }
        return commoner(commonWords, words, word, times, test);
    }

    private static String commoner(
            List<String> ranked, Multiset<String> counts, String text, int times, Predicate<String> test) {
        int own = Math.max(1, counts.count(text));
        return ranked.stream()
                .takeWhile(other -> counts.count(other) >= times * own)
                .filter(test)
                .findFirst()
                .orElse(text);
    }

    private static List<String> commonest(Multiset<String> counts) {
        return counts.elementSet().stream()
                .sorted(Comparator.<String>comparingInt(counts::count)
                        .reversed()
                        .thenComparing(text -> text))
                .limit(MOST_SEARCHED)
                .toList();
    }
}
