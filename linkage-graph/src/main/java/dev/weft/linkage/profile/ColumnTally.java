package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a column from its distinct values and their row counts, in any order and in fixed memory. It defines each
 * figure of a profile, whoever did the counting.
 */
final class ColumnTally {
    static final int FREQUENT_VALUES = 10;
    /** Longer values are never listed as frequent, and are cut as the ends of the range. */
    static final int LONGEST_KEPT = 200;

    private static final int MOST_CATEGORIES = 100;
    private static final int WORDS_OF_A_SENTENCE = 6;
    private static final Comparator<ValueCount> COMMONEST_FIRST = (left, right) -> left.rows() == right.rows()
            ? ValueTexts.compare(left.value(), right.value())
            : Long.compare(right.rows(), left.rows());

    private record End(String value, double position) {}

    private final Column column;
    private final DataType valueType;
    private final long rows;
    private final SetSketch.Builder sketch = new SetSketch.Builder();
    private final TreeSet<ValueCount> frequent = new TreeSet<>(COMMONEST_FIRST);
    private final ValueSample sample;
    private long values;
    private long distinct;
    private @Nullable End min;
    private @Nullable End max;

    /** Takes the number of the table's rows. */
    ColumnTally(Column column, long rows) {
        this.column = column;
        this.valueType = column.valueType();
        this.rows = rows;
        this.sample = new ValueSample(() -> rows);
    }

    void add(String value, long count) {
        values += count;
        distinct++;
        double position = Axis.position(value, valueType);
        sample.add(value, count, sketch.add(value, count), position);
        if (valueType.kind() == DataType.Kind.BYTES) {
            return;
        }
        ValueCount counted = new ValueCount(value, count);
        if ((frequent.size() < FREQUENT_VALUES || COMMONEST_FIRST.compare(counted, frequent.last()) < 0)
                && value.codePointCount(0, value.length()) <= LONGEST_KEPT) {
            frequent.add(counted);
            if (frequent.size() > FREQUENT_VALUES) {
                frequent.pollLast();
            }
        }
        reach(value, position);
    }

    /** Takes a value that may be the least or the greatest, without counting it. */
    void reach(String value) {
        reach(value, Axis.position(value, valueType));
    }

    private void reach(String value, double position) {
        if (valueType.kind() == DataType.Kind.TEXT || !Double.isNaN(position)) {
            End end = new End(value, position);
            min = min == null || compare(end, min) < 0 ? end : min;
            max = max == null || compare(end, max) > 0 ? end : max;
        }
    }

    /** Whether the sketch is full of hashes below this {@linkplain Folding#rank rank}. */
    boolean hasSketchBelow(double rank) {
        SetSketch built = sketch.build();
        return !built.isComplete() && Folding.rank(built.limit()) < rank;
    }

    /** Says that the values so far were those that matter, among this many. */
    void standFor(long allValues, long allDistinct) {
        values = allValues;
        distinct = allDistinct;
        if (distinct > ValueSample.SIZE) {
            sample.thin();
        }
    }

    private int compare(End left, End right) {
        int order = Double.compare(left.position, right.position);
        if (order == 0 && valueType.isNumber()) {
            order = new BigDecimal(left.value).compareTo(new BigDecimal(right.value));
        }
        return order == 0 ? ValueTexts.compare(left.value, right.value) : order;
    }

    ValueSample sample() {
        return sample;
    }

    ColumnProfile toProfile(@Nullable Typing typing) {
        List<ValueSample.Entry> entries = sample.entries();
        return new ColumnProfile(
                column.name(),
                column.type(),
                column.mostly(),
                column.comment(),
                role(entries),
                typing,
                values,
                rows - values,
                distinct,
                min == null ? null : ValueTexts.start(min.value, LONGEST_KEPT),
                max == null ? null : ValueTexts.start(max.value, LONGEST_KEPT),
                List.copyOf(frequent),
                sketch.build(),
                Distributions.of(
                        entries,
                        !sample.isWhole(),
                        valueType,
                        min == null ? Double.NaN : min.position,
                        max == null ? Double.NaN : max.position));
    }

    private Role role(List<ValueSample.Entry> entries) {
        if (values == 0) {
            return Role.UNKNOWN;
        }
        boolean named = Names.looksLikeIdentifier(column.name());
        return switch (valueType.kind()) {
            case BOOLEAN -> Role.FLAG;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Role.TIME;
            case SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> named ? Role.IDENTIFIER : Role.NUMBER;
            case TEXT ->
                named || (distinct == rows && entries.stream().allMatch(entry -> isCode(entry.text())))
                        ? Role.IDENTIFIER
                        : kindOfText(entries);
            case JSON, BYTES, INTERVAL, ARRAY -> Role.UNKNOWN;
        };
    }

    private static boolean isCode(String value) {
        return spaces(value) == 0 && value.chars().anyMatch(Character::isDigit);
    }

    private static int spaces(String value) {
        int spaces = 0;
        for (int at = 0; at < value.length(); at++) {
            spaces += Character.isWhitespace(value.charAt(at)) ? 1 : 0;
        }
        return spaces;
    }

    private Role kindOfText(List<ValueSample.Entry> entries) {
        if (entries.stream().mapToLong(entry -> spaces(entry.text()) + 1).sum()
                >= (long) WORDS_OF_A_SENTENCE * entries.size()) {
            return Role.FREE_TEXT;
        }
        return distinct <= MOST_CATEGORIES && values >= 4 * distinct ? Role.CATEGORY : Role.TEXT;
    }
}
