package dev.weft.mediator;

import dev.weft.cleaning.score.ColumnScore;
import dev.weft.cleaning.score.TableScores;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How far a table, a column or a cell can be trusted.
 *
 * @param cleanliness the mean, over its cells, of the chance of being right
 * @param suspects the number of cells that are more likely wrong than right
 */
public record Trust(double cleanliness, long suspects) {
    static Trust of(TableScores table) {
        return new Trust(
                table.columns().stream()
                        .mapToDouble(ColumnScore::cleanliness)
                        .average()
                        .orElse(1),
                table.columns().stream().mapToLong(ColumnScore::suspects).sum());
    }

    static Map<String, Trust> byColumn(TableScores table) {
        Map<String, Trust> columns = new LinkedHashMap<>();
        table.columns().forEach(it -> columns.put(it.column(), new Trust(it.cleanliness(), it.suspects())));
        return columns;
    }
}
