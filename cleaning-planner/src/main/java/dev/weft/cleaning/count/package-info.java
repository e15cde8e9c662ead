/**
 * Counts what detectors need to know of a table, and judges nothing. A small table is read once and counted in Java;
 * a large one is counted by the engine. Start at {@link dev.weft.cleaning.count.Counting}.
 */
@NullMarked
package dev.weft.cleaning.count;

import org.jspecify.annotations.NullMarked;
