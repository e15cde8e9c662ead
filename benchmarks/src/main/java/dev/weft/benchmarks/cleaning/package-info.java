/** Measures how well and how fast wrong cells are found. */
@NullMarked
package dev.weft.benchmarks.cleaning;

import org.jspecify.annotations.NullMarked;
