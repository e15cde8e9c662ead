/** The statement {@code CREATE FUSION}. Start at {@link dev.weft.mediator.declare.fusion.FusionDeclaration}. */
@NullMarked
package dev.weft.mediator.declare.fusion;

import org.jspecify.annotations.NullMarked;
