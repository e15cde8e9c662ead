/**
 * The default engine: an embedded DuckDB that runs what the stores cannot. Start at
 * {@link dev.weft.adapters.duckdb.EngineJob}. Rows go in and come out as Arrow batches.
 *
 * <p>The time zone is always UTC, so a {@code timestamptz} is kept as DuckDB's plain and faster timestamp. JSON is
 * kept as text.
 */
@NullMarked
package dev.weft.adapters.duckdb;

import org.jspecify.annotations.NullMarked;
