/** {@code CREATE MAP}. Start at {@link dev.weft.mediator.declare.map.MapDeclaration}. */
@NullMarked
package dev.weft.mediator.declare.map;

import org.jspecify.annotations.NullMarked;
