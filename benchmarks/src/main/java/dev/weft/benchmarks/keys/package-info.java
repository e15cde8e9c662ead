/**
 * The classifier of foreign keys: {@link dev.weft.benchmarks.keys.Training} writes the model that Weft ships, and
 * {@link dev.weft.benchmarks.keys.ForeignKeyBenchmark} compares the learners on databases that they have not seen.
 */
@NullMarked
package dev.weft.benchmarks.keys;

import org.jspecify.annotations.NullMarked;
