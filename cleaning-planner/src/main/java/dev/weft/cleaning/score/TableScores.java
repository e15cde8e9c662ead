package dev.weft.cleaning.score;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Optional;

/** How far a table could be trusted when it was scored, column by column. */
public record TableScores(TableName table, long rows, List<ColumnScore> columns) {
    public boolean doubtsAnyCell() {
        return columns.stream().anyMatch(column -> column.doubted() > 0);
    }

    /** The column of exactly this name, if the table had it then. */
    public Optional<ColumnScore> column(String name) {
        return columns.stream().filter(score -> score.column().equals(name)).findFirst();
    }
}
