package dev.weft.adapters.postgresql;

import java.util.List;

/**
 * A table as the server has it.
 *
 * @param sql its name, quoted and with its schema
 * @param pages its size if it can be read by ranges of pages, else 0
 * @param columns those that may be seen, in the order of the schema
 */
record StoredTable(String sql, long pages, List<StoredColumn> columns) {
    /** The rows that meet a condition, to be read in the table's place. */
    StoredTable where(String condition) {
        return new StoredTable("(SELECT * FROM " + sql + " WHERE " + condition + ")", 0, columns);
    }
}
