/**
 * Makes one row of each cluster of duplicates. A {@link dev.weft.cleaning.fuse.Fusion} says how, {@link
 * dev.weft.cleaning.fuse.Fused} is its node in a plan, and {@code ClusterWindows} writes it as windows and aggregates.
 *
 * <p>Rows that are alone in their cluster go through no window.
 */
@NullMarked
package dev.weft.cleaning.fuse;

import org.jspecify.annotations.NullMarked;
