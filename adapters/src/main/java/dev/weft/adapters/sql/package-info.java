/**
 * Writes plans as SQL, for stores and engines alike. Start at {@link dev.weft.adapters.sql.SqlWriter}; what differs
 * between databases is in a {@link dev.weft.adapters.sql.Dialect}.
 *
 * <p>Every table and column gets a generated alias, so a user's names appear only where a table is read, quoted.
 */
@NullMarked
package dev.weft.adapters.sql;

import org.jspecify.annotations.NullMarked;
