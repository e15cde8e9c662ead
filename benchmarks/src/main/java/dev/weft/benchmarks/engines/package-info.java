/** The local engine beside a Trino cluster, on the same work. Start at {@link dev.weft.benchmarks.engines.EngineBenchmark}. */
@NullMarked
package dev.weft.benchmarks.engines;

import org.jspecify.annotations.NullMarked;
