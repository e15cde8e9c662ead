/**
 * What people said of pairs of rows, and what it means for the rows as they are now. {@link
 * dev.weft.mediator.labels.MatchRows} finds a labelled row again, {@link dev.weft.mediator.labels.Ballots} counts the
 * votes, and {@link dev.weft.mediator.labels.PairSheet} is the worksheet.
 */
@NullMarked
package dev.weft.mediator.labels;

import org.jspecify.annotations.NullMarked;
