/** Thousands of small tables: {@code Lake} writes them, and {@code LakeBenchmark} times profile, search and paths. */
@NullMarked
package dev.weft.benchmarks.lake;

import org.jspecify.annotations.NullMarked;
