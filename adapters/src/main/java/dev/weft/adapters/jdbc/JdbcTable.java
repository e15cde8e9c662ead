package dev.weft.adapters.jdbc;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.List;

/**
 * A table as the database has it.
 *
 * @param schema "" in a database without schemas
 * @param quote what names are quoted with, or ""
 * @param columns those that the selection shows
 */
record JdbcTable(String schema, String table, String quote, List<JdbcColumn> columns) {
    String sql() {
        return (schema.isEmpty() ? "" : quoted(schema) + ".") + quoted(table);
    }

    String sql(JdbcColumn column) {
        return quoted(column.column().name());
    }

    private String quoted(String name) {
        if (quote.isEmpty() && !name.matches("\\w+")) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "The driver cannot quote the name " + name + " in " + table + ". Exclude it.");
        }
        return quote + name.replace(quote, quote + quote) + quote;
    }
}
