/** Measures how well and how fast records are matched by learning. */
@NullMarked
package dev.weft.benchmarks.matching;

import org.jspecify.annotations.NullMarked;
