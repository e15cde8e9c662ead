/** One program for each published figure. They take their data as an argument, and the tests do not run them. */
@NullMarked
package dev.weft.benchmarks;

import org.jspecify.annotations.NullMarked;
