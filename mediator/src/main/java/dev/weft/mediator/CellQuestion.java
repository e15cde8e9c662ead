package dev.weft.mediator;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source cell that a {@link Review} asks about. Values are text, or NULL.
 *
 * @param context other cells of its row, by column
 * @param error the chance that it is wrong
 * @param hasSuggestion whether there is a suggestion, which may itself be NULL
 * @param impact how many of the query's result cells it touches
 */
public record CellQuestion(
        String table,
        String row,
        String column,
        @Nullable String value,
        Map<String, @Nullable String> context,
        double error,
        String why,
        boolean hasSuggestion,
        @Nullable String suggestion,
        double impact,
        double cost) {}
