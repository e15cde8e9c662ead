/**
 * Runs the stages of a learned match, and keeps each as a file so that none is done twice. Start at {@link
 * dev.weft.cleaning.entity.job.MatchJob}.
 *
 * <p>Each stage rests on those before it: the neighbours on the compared values, the alignment on the terms too, the added
 * candidates on the oldest labels, then the guess and the features, and last the chances and the result on every label.
 */
@NullMarked
package dev.weft.cleaning.entity.job;

import org.jspecify.annotations.NullMarked;
