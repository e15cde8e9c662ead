/**
 * Runs the stages of a learned match, and keeps each as a file so that none is done twice. Start at {@link
 * dev.weft.cleaning.entity.job.MatchJob}.
 */
@NullMarked
package dev.weft.cleaning.entity.job;

import org.jspecify.annotations.NullMarked;
