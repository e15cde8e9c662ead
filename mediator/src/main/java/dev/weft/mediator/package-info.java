/**
 * Weft's public Java API. Start at {@link dev.weft.mediator.Weft}. {@code Queries} shows the way from a statement to its rows, and the other classes that are not public build the values of the API. The packages below this one do the rest of the work, and are not for use from outside.
 */
@NullMarked
package dev.weft.mediator;

import org.jspecify.annotations.NullMarked;
