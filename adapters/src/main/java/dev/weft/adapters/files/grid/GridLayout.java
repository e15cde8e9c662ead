package dev.weft.adapters.files.grid;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a grid's data lies, and how its cells are read.
 *
 * @param afterLine the data are the rows that start after this line, up to {@code lastLine}
 * @param list whether it has one column, so that a blank row is NULL
 * @param placed the columns that the selection shows
 */
public record GridLayout(
        long afterLine, long lastLine, boolean list, List<Placed> placed, long rows, List<String> notes)
        implements Layout {

    /**
     * A column and its place in a row.
     *
     * @param notation null where all its values are spelt plainly
     * @param quotesNull whether {@code ""} is how the writer wrote NULL in it
     */
    public record Placed(
            int position, Column column, @Nullable Notation notation, boolean quotesNull) {}

    @Override
    public List<Column> columns() {
        return placed.stream().map(Placed::column).toList();
    }

    /** The wanted columns, each at the place of the one that has its name. */
    List<Placed> place(List<Column> wanted) {
        Map<String, Placed> byName =
                Maps.uniqueIndex(placed, each -> each.column().name());
        return wanted.stream()
                .map(column -> {
                    Placed found = requireNonNull(byName.get(column.name()));
                    Notation notation = found.column().equals(column) ? found.notation() : null;
                    return new Placed(found.position(), column, notation, found.quotesNull());
                })
                .toList();
    }
}
