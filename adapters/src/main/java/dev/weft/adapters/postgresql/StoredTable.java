package dev.weft.adapters.postgresql;

import java.util.List;

/**
 * A table as the server has it.
 *
 * @param sql its name, quoted and with its schema
 * @param columns those that may be seen, in the order of the schema
 */
record StoredTable(String sql, List<StoredColumn> columns) {}
