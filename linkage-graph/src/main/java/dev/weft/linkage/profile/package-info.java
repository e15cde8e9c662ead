/**
 * What a table holds: counts, keys and value sketches. Start at {@link dev.weft.linkage.profile.Profiler}.
 *
 * <p>A {@code ValueCounter} counts the values in memory, on the engine or on a cluster. Whichever it is, a {@code ColumnTally}
 * makes the figures, and every sample is drawn by hash, so a profile depends on the values alone.
 */
@NullMarked
package dev.weft.linkage.profile;

import org.jspecify.annotations.NullMarked;
