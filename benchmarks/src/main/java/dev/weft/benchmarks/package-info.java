/** One program for each published figure. Each makes up its data, or takes a folder of it as an argument. */
@NullMarked
package dev.weft.benchmarks;

import org.jspecify.annotations.NullMarked;
