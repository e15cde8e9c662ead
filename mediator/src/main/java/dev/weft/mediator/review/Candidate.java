package dev.weft.mediator.review;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.learn.Syllabus;
import org.jspecify.annotations.Nullable;

/**
 * A source cell that a person could be asked about. Values are text, or NULL.
 *
 * @param row the row's key as it is printed
 * @param error the chance that the cell is wrong
 * @param confidence the chance that the suggestion is right, if there is one. The suggestion itself may be NULL.
 * @param impact how many result cells it touches
 * @param cost what checking it costs
 */
public record Candidate(
        TableName table,
        String row,
        String column,
        @Nullable String value,
        double error,
        String why,
        @Nullable String suggestion,
        @Nullable Double confidence,
        double impact,
        double cost,
        boolean isDoubted)
        implements Syllabus.Cell {
    @Override
    public ColumnName place() {
        return new ColumnName(table, column);
    }

    public boolean hasSuggestion() {
        return suggestion != null || confidence != null;
    }
}
