package dev.weft.cleaning.learn;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as text, with corrections applied.
 *
 * @param answers by the place of their column
 */
record Row(List<@Nullable String> values, Map<Integer, Example> answers) {
    @Nullable
    String value(int column) {
        return values.get(column);
    }

    /** What the cell held before any answer. */
    @Nullable
    String stored(int column) {
        Example answer = answers.get(column);
        return answer == null || !answer.isCorrection() ? value(column) : answer.was();
    }
}
