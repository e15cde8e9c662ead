/** {@code SAME} and {@code MEMBER_OF}. Start at {@link dev.weft.mediator.semantic.TypedOperations}. */
@NullMarked
package dev.weft.mediator.semantic;

import org.jspecify.annotations.NullMarked;
