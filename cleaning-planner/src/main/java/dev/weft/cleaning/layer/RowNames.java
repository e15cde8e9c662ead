package dev.weft.cleaning.layer;

import dev.weft.cleaning.key.RowKey;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * What follows a table's columns to say which row each is.
 *
 * @param written whether that is the key as one text and the row's occurrence, or else the key's parts
 */
record RowNames(RowKey key, boolean written) {
    List<RexNode> of(Cells rows) {
        return written ? List.of(RowKey.written(rows.parts(key)), rows.occurrence(key)) : rows.parts(key);
    }
}
