/**
 * All that a user decided, as steps that are never changed or deleted. Start at
 * {@link dev.weft.mediator.history.History}. {@link dev.weft.mediator.history.Timeline} says which are undone. A new kind of step is one {@link dev.weft.mediator.history.Change}.
 */
@NullMarked
package dev.weft.mediator.history;

import org.jspecify.annotations.NullMarked;
