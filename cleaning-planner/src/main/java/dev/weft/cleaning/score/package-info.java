/**
 * Turns what the detectors find into one probability per cell, and keeps it in the workspace's cache. Start at
 * {@link dev.weft.cleaning.score.Scorer}.
 *
 * <p>A source's {@code scores} folder has a default for each column, and a Parquet file with a row for each doubted cell.
 */
@NullMarked
package dev.weft.cleaning.score;

import org.jspecify.annotations.NullMarked;
