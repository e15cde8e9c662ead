package dev.weft.mediator;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.SqlNames;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A link between the columns of two tables, with its evidence.
 *
 * @param kind as {@link Weft#links} spells it
 * @param isJoin whether tables can be joined by it
 */
public record TableLink(String kind, boolean isJoin, End from, End to, double score, String why, Counts counts) {
    /** Some columns of a table. */
    public record End(TableName table, List<String> columns) {
        /** As {@link Weft#confirmLink} reads it. */
        public String typed() {
            return columns.stream()
                    .map(column -> SqlNames.table(table) + "." + SqlNames.identifier(column))
                    .collect(Collectors.joining(","));
        }
    }

    /** The referring rows and their distinct values, and how many of each find the key. All 0 if never counted. */
    public record Counts(long rows, long matchedRows, long values, long matchedValues) {}

    static TableLink of(Link link) {
        return new TableLink(
                link.kind().toString(),
                link.kind().joins(),
                new End(link.fromTable(), link.fromColumns()),
                new End(link.toTable(), link.toColumns()),
                link.score(),
                link.why(),
                new Counts(
                        link.overlap().rows(),
                        link.overlap().matchedRows(),
                        link.overlap().values(),
                        link.overlap().matchedValues()));
    }
}
