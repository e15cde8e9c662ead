/**
 * Turns what the detectors find into one probability per cell, and keeps it in the workspace's cache. Start at
 * {@link dev.weft.cleaning.score.Scorer}.
 */
@NullMarked
package dev.weft.cleaning.score;

import org.jspecify.annotations.NullMarked;
