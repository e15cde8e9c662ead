/**
 * Weft's public Java API. Start at {@link dev.weft.mediator.Weft}. The packages below this one do the work, and are
 * not for use from outside.
 */
@NullMarked
package dev.weft.mediator;

import org.jspecify.annotations.NullMarked;
