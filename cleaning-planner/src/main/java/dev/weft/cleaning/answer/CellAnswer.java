package dev.weft.cleaning.answer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.cleaning.key.RowKey;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A user's word on one cell. Values are text, or NULL.
 *
 * @param row the row's key as it is printed
 * @param was what the source holds
 * @param value the right value, which is {@code was} itself for a confirmation
 */
public record CellAnswer(
        String row,
        String column,
        @Nullable String was,
        @Nullable String value) {
    /** Those of {@link #rows}. */
    public static final List<Field> FIELDS = List.of(
            new Field("key", DataType.TEXT),
            new Field("occurrence", DataType.BIGINT),
            new Field("column", DataType.TEXT),
            new Field("was", DataType.TEXT),
            new Field("value", DataType.TEXT));

    /** Answers on rows that are named by this key, as a table. */
    public static Rows rows(List<CellAnswer> answers, RowKey key) {
        return Rows.of(
                FIELDS,
                answers.stream()
                        .map(it -> Arrays.<@Nullable Object>asList(
                                key.withoutOccurrence(it.row), key.occurrence(it.row), it.column, it.was, it.value))
                        .toList());
    }

    public boolean isCorrection() {
        return !Objects.equals(was, value);
    }

    /** A value as messages show it. */
    public static String shown(@Nullable String value) {
        return value == null ? "NULL" : "'" + StringUtils.abbreviate(value, 80) + "'";
    }
}
