/** Whether delimited files from the wild read right. Start at {@link dev.weft.benchmarks.dialects.DialectBenchmark}. */
@NullMarked
package dev.weft.benchmarks.dialects;

import org.jspecify.annotations.NullMarked;
