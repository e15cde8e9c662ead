/** The data of examples/funds. Start at {@link dev.weft.benchmarks.funds.FundsData}. */
@NullMarked
package dev.weft.benchmarks.funds;

import org.jspecify.annotations.NullMarked;
