/**
 * Gives each call of the API one unchanging view of the workspace and a session to run its plans: a
 * {@link dev.weft.mediator.job.Job}. Start at {@link dev.weft.mediator.job.Jobs}, which also keeps the clock of a
 * statement.
 */
@NullMarked
package dev.weft.mediator.job;

import org.jspecify.annotations.NullMarked;
