package dev.weft.mediator;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Optional;

/**
 * A table or view, as far as it is known without reading its rows.
 *
 * @param sqlName the name as SQL spells it
 * @param table empty for a view, and for a table that was never profiled and whose source does not answer
 * @param definition the query of a view
 * @param problem why the columns are not known
 */
public record TableOutline(
        String name,
        String sqlName,
        Optional<TableName> table,
        Optional<String> definition,
        Optional<Profile> profile,
        Optional<Trust> trust,
        List<Column> columns,
        Optional<String> problem) {
    /**
     * What the last profile found of the table as a whole.
     *
     * @param key the first set of columns that tells rows apart, if there is one
     */
    public record Profile(long rows, String comment, List<String> key) {}

    /** A column, with figures if it was profiled, and with its trust if it was scored. */
    public record Column(
            String name, DataType type, String comment, Optional<Figures> figures, Optional<Trust> trust) {}

    /**
     * What the last profile found of a column.
     *
     * @param histogram of numbers, dates and times: equal stretches, each by the value that it starts at
     * @param frequent the commonest values, commonest first
     */
    public record Figures(
            String semanticType,
            long values,
            long nulls,
            long distinct,
            Optional<String> min,
            Optional<String> max,
            List<Bar> histogram,
            List<Bar> frequent) {}

    /** A share, from 0 to 1, of the cells that are not NULL. */
    public record Bar(String value, double share) {}
}
