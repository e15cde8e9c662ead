package dev.weft.adapters.data;

/** A column of a source table. */
public record ColumnName(TableName table, String column) {
    @Override
    public String toString() {
        return table + "." + column;
    }
}
