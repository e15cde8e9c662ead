package dev.weft.index;

import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.TableName;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One answer to a search.
 *
 * @param column null where the table's own name or comment matched
 * @param score from 0 to 1, where 1 is a name that is exactly what was asked
 * @param highlights what matched in the table's short name, the column and the reason, in order within each
 */
public record Hit(TableName table, @Nullable String column, double score, String why, List<Highlight> highlights) {
    public static final String TABLE = "table";
    public static final String COLUMN = "column";
    public static final String WHY = "why";

    static final Comparator<Hit> BEST_FIRST = Comparator.comparingDouble(Hit::score)
            .reversed()
            .thenComparing(Hit::table)
            .thenComparing(Hit::column, Comparator.nullsFirst(Comparator.naturalOrder()));

    static Hit ofType(Documents.Place place, String type, double score) {
        return new Hit(place.table(), place.column(), score, "is of type " + type, List.of());
    }
}
