/**
 * Writes plans as Trino's SQL, with PostgreSQL's meaning. Start at {@link dev.weft.adapters.trino.sql.TrinoSql}.
 *
 * <p>Text and JSON are {@code varchar}, a timestamptz is a {@code timestamp(6)} in UTC, and a quotient is a double.
 */
@NullMarked
package dev.weft.adapters.trino.sql;

import org.jspecify.annotations.NullMarked;
