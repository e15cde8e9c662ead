package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.TableSchema;
import java.util.List;
import java.util.OptionalLong;

/**
 * What reading a whole table showed.
 *
 * @param ordersByCodePoint whether the database stores text as UTF-8, whose bytes sort as the code points do
 */
record TableShape(
        List<StoredColumn> columns,
        List<String> primaryKey,
        List<ForeignKey> foreignKeys,
        boolean ordersByCodePoint,
        long rows) {

    TableSchema schema(TableName table) {
        return new TableSchema(
                table,
                columns.stream().map(StoredColumn::column).toList(),
                primaryKey,
                foreignKeys,
                "",
                OptionalLong.of(rows),
                List.of());
    }

    /** The column that was planned on, perhaps under an earlier shape. */
    StoredColumn stored(TableName table, Column column) {
        return columns.stream()
                .filter(stored -> stored.column().equals(column))
                .findFirst()
                .orElseThrow(() -> new SchemaChange(table));
    }
}
