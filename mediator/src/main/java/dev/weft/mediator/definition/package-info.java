/** Makes and drops views and declarations, and tries each change and each undo before it is saved. Start at {@link dev.weft.mediator.definition.Definitions}. */
@NullMarked
package dev.weft.mediator.definition;

import org.jspecify.annotations.NullMarked;
