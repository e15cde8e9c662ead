package dev.weft.cleaning.answer;

import java.util.Objects;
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
    public boolean isCorrection() {
        return !Objects.equals(was, value);
    }

    /** A value as messages show it. */
    public static String shown(@Nullable String value) {
        return value == null ? "NULL" : "'" + org.apache.commons.lang3.StringUtils.abbreviate(value, 80) + "'";
    }
}
