package dev.weft.adapters.source;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a store says of a table.
 *
 * @param primaryKey the declared key, or empty
 * @param rowEstimate the store's idea of the number of rows, if it has a cheap one
 * @param notes how the table was read, in plain words, where the source had to work that out
 */
public record TableSchema(
        TableName name,
        List<Column> columns,
        List<String> primaryKey,
        List<ForeignKey> foreignKeys,
        String comment,
        OptionalLong rowEstimate,
        List<String> notes) {

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The column of exactly this name. */
    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public TableSchema withColumns(List<Column> others) {
        return new TableSchema(name, others, primaryKey, foreignKeys, comment, rowEstimate, notes);
    }

    /** This table without the columns that the selection hides, and without the keys that need them. */
    public TableSchema restrictedTo(Selection selection, String defaultSchema) {
        List<Column> shown = columns.stream()
                .filter(column -> selection.showsColumn(name, defaultSchema, column.name()))
                .toList();
        List<String> names = shown.stream().map(Column::name).toList();
        List<ForeignKey> whole = foreignKeys.stream()
                .filter(key -> names.containsAll(key.columns())
                        && key.targetColumns().stream()
                                .allMatch(column -> selection.showsColumn(key.target(), defaultSchema, column)))
                .toList();
        return new TableSchema(
                name,
                shown,
                names.containsAll(primaryKey) ? primaryKey : List.of(),
                whole,
                comment,
                rowEstimate,
                notes);
    }
}
