/**
 * Learns from a user's answers what else is wrong, and how to mend it. {@link dev.weft.cleaning.learn.Lessons} judges a
 * value by its text alone. {@link dev.weft.cleaning.learn.Teaching} adds what the row and its group say, and revises a
 * table's scores.
 *
 * <p>A table with corrections is examined twice, since detectors are judged by what they said before a cell was corrected.
 */
@NullMarked
package dev.weft.cleaning.learn;

import org.jspecify.annotations.NullMarked;
