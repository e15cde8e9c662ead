/** The statement {@code CREATE MATCH}. Start at {@link dev.weft.mediator.declare.match.MatchDeclaration}. */
@NullMarked
package dev.weft.mediator.declare.match;

import org.jspecify.annotations.NullMarked;
