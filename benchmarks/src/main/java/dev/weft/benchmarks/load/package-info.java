/** Many callers at one server. Start at {@link dev.weft.benchmarks.load.LoadBenchmark}. */
@NullMarked
package dev.weft.benchmarks.load;

import org.jspecify.annotations.NullMarked;
