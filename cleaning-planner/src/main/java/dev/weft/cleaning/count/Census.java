package dev.weft.cleaning.count;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The distinct values of a column. Where there are too many it lists the commonest, the least and greatest, those of
 * rare outline, and a sample that stands for the rest.
 *
 * @param filled the cells that are not NULL
 * @param values commonest first, then by text
 */
public record Census(int column, long rows, long filled, long distinct, List<Value> values) {
    /**
     * A value and its number of rows.
     *
     * @param weight the rows that it stands for: its own, more if it was sampled, none if others stand for it
     */
    public record Value(String text, long rows, long weight) {}

    public Census {
        values = values.stream()
                .sorted(Comparator.comparingLong(Value::rows).reversed().thenComparing(Value::text))
                .toList();
    }

    /** The rows that some values stand for. */
    public static double weight(List<Value> values) {
        return values.stream().mapToLong(Value::weight).sum();
    }

    public long nulls() {
        return rows - filled;
    }

    /** The rows whose value an earlier row has too. */
    public long repeats() {
        return filled - distinct;
    }

    /** This census with only the values that pass the test. Its counts stay. */
    public Census keeping(Predicate<Value> test) {
        return new Census(
                column, rows, filled, distinct, values.stream().filter(test).toList());
    }
}
