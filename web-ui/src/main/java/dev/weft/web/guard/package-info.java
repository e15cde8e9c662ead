/** Decides who may ask, and how much. Start at {@link dev.weft.web.guard.Access}. */
@NullMarked
package dev.weft.web.guard;

import org.jspecify.annotations.NullMarked;
