/**
 * Compares Weft to one PostgreSQL that holds everything, on generated data and queries. {@link
 * dev.weft.benchmarks.differential.DifferentialRun} is the start: {@code Stores} loads the data, {@code QueryWriter} writes the SQL.
 */
@NullMarked
package dev.weft.benchmarks.differential;

import org.jspecify.annotations.NullMarked;
