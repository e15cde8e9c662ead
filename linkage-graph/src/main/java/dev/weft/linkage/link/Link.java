package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import java.util.List;

/**
 * An edge of the linkage graph, from the referring columns to the key. The two lists of columns pair up in order.
 *
 * @param score how likely it is that the columns refer to the key, from 0 to 1; 1 if the store declares it
 */
public record Link(
        LinkKind kind,
        TableName fromTable,
        List<String> fromColumns,
        TableName toTable,
        List<String> toColumns,
        boolean declared,
        double score,
        Overlap overlap,
        String why) {

    public boolean touches(TableName table) {
        return fromTable.equals(table) || toTable.equals(table);
    }
}
