package dev.weft.index;

import dev.weft.adapters.data.TableName;
import java.util.Set;

/**
 * The heavy links that a quick profile left out.
 *
 * @param tables those that it profiled. Any other table may lack its links with them.
 * @param answered the tables whose links were found since, because a user asked
 */
public record Deferred(Set<TableName> tables, Set<TableName> answered) {
    public static final Deferred NONE = new Deferred(Set.of(), Set.of());

    public boolean isEmpty() {
        return tables.isEmpty();
    }

    /** Whether the table may lack heavy links. */
    public boolean concerns(TableName table) {
        return !tables.isEmpty() && !answered.contains(table);
    }
}
