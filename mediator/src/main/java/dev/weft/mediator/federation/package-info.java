/** Runs plans across the stores and the engine. Start at {@link dev.weft.mediator.federation.Session}. */
@NullMarked
package dev.weft.mediator.federation;

import org.jspecify.annotations.NullMarked;
