/** Databases with known foreign keys: read from CSV files, made up from a seed, and damaged. */
@NullMarked
package dev.weft.benchmarks.keys.data;

import org.jspecify.annotations.NullMarked;
