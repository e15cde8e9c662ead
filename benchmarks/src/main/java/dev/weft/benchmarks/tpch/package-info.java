/** Speed and memory on TPC-H at scale 1. Start at {@link dev.weft.benchmarks.tpch.TpchBenchmark}. */
@NullMarked
package dev.weft.benchmarks.tpch;

import org.jspecify.annotations.NullMarked;
