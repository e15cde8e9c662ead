package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.semantic.RowSample;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sums up a column from its distinct values and their row counts, in fixed memory. */
final class ColumnTally {
    private static final int FREQUENT_VALUES = 10;
    private static final int LONGEST_KEPT = 200;
    private static final int MOST_CATEGORIES = 100;
    private static final int WORDS_OF_A_SENTENCE = 6;
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final Comparator<String> CODE_POINTS = (left, right) -> {
        int at = Arrays.mismatch(left.toCharArray(), right.toCharArray());
        return at < 0 || at == Math.min(left.length(), right.length())
                ? left.length() - right.length()
                : left.codePointAt(at) - right.codePointAt(at);
    };

    private final Column column;
    private final DataType valueType;
    private final SetSketch.Builder sketch = new SetSketch.Builder();
    private final TreeSet<ValueCount> frequent =
            new TreeSet<>(Comparator.comparingLong(ValueCount::rows).reversed().thenComparing(ValueCount::value));
    private final RowSample sample = new RowSample();
    private long values;
    private long distinct;
    private long words;
    private long codes;
    private @Nullable String min;
    private @Nullable String max;

    ColumnTally(Column column) {
        DataType mostly = column.mostly();
        this.column = column;
        this.valueType = mostly == null ? column.type() : mostly;
    }

    void add(String value, long rows) {
        values += rows;
        distinct++;
        sketch.add(value, rows);
        if (valueType.kind() == DataType.Kind.BYTES) {
            return;
        }
        if (TypeFinder.mayHaveType(column)) {
            sample.add(value, rows);
        }
        long spaces = value.chars().filter(Character::isWhitespace).count();
        words += spaces + 1;
        if (spaces == 0 && value.chars().anyMatch(Character::isDigit)) {
            codes++;
        }
        if (value.length() <= LONGEST_KEPT) {
            frequent.add(new ValueCount(value, rows));
            if (frequent.size() > FREQUENT_VALUES) {
                frequent.pollLast();
            }
        }
        if (isOrdered(value)) {
            min = min == null || compare(value, min) < 0 ? value : min;
            max = max == null || compare(value, max) > 0 ? value : max;
        }
    }

    /** Misfits, NaN and the infinities are left out of the range. */
    private boolean isOrdered(String value) {
        if (valueType.isNumber()) {
            return NUMBER.matcher(value).matches();
        }
        if (valueType.isTemporal()) {
            return DATE.matcher(value).matches();
        }
        return valueType.kind() == DataType.Kind.TEXT || valueType.kind() == DataType.Kind.TIME;
    }

    private int compare(String left, String right) {
        return valueType.isNumber()
                ? new BigDecimal(left).compareTo(new BigDecimal(right))
                : CODE_POINTS.compare(left, right);
    }

    RowSample sample() {
        return sample;
    }

    ColumnProfile toProfile(long rows, @Nullable Typing typing) {
        return new ColumnProfile(
                column.name(),
                column.type(),
                column.mostly(),
                column.comment(),
                role(rows),
                typing,
                values,
                rows - values,
                distinct,
                shortened(min),
                shortened(max),
                List.copyOf(frequent),
                sketch.build());
    }

    private static @Nullable String shortened(@Nullable String value) {
        return value == null || value.codePointCount(0, value.length()) <= LONGEST_KEPT
                ? value
                : value.substring(0, value.offsetByCodePoints(0, LONGEST_KEPT));
    }

    private Role role(long rows) {
        if (values == 0) {
            return Role.UNKNOWN;
        }
        boolean named = Names.looksLikeIdentifier(column.name());
        return switch (valueType.kind()) {
            case BOOLEAN -> Role.FLAG;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Role.TIME;
            case SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> named ? Role.IDENTIFIER : Role.NUMBER;
            case TEXT -> named || (distinct == rows && codes == distinct) ? Role.IDENTIFIER : kindOfText();
            case JSON, BYTES, INTERVAL, ARRAY -> Role.UNKNOWN;
        };
    }

    private Role kindOfText() {
        if (words >= WORDS_OF_A_SENTENCE * distinct) {
            return Role.FREE_TEXT;
        }
        return distinct <= MOST_CATEGORIES && values >= 4 * distinct ? Role.CATEGORY : Role.TEXT;
    }
}
