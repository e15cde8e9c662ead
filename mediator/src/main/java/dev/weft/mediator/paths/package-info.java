/**
 * Ranking the ways to join.
 *
 * <p>{@link dev.weft.mediator.paths.Paths} answers the command. Behind it, start at {@code PathChoice}: it estimates each
 * {@code JoinPath}, has the best measured, and ranks them. {@link dev.weft.mediator.paths.Extend} offers the columns that
 * one more join would add.
 */
@NullMarked
package dev.weft.mediator.paths;

import org.jspecify.annotations.NullMarked;
