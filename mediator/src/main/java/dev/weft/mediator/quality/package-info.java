/**
 * Gives a job current cell scores: chooses and pins row keys, keeps scores in the cache, and scores what has changed.
 * Start at {@link dev.weft.mediator.quality.Quality}. {@link dev.weft.mediator.quality.Answering} saves a person's
 * answers on cells.
 */
@NullMarked
package dev.weft.mediator.quality;

import org.jspecify.annotations.NullMarked;
