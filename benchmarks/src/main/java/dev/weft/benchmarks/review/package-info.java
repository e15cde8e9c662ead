/** Measures what answers buy. The ground truth fills in the worksheets that {@code review ask} writes. */
@NullMarked
package dev.weft.benchmarks.review;

import org.jspecify.annotations.NullMarked;
