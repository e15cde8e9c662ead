/**
 * The statements that declare cleaning, with a package for each kind. Start at {@link
 * dev.weft.mediator.declare.Declaration}.
 */
@NullMarked
package dev.weft.mediator.declare;

import org.jspecify.annotations.NullMarked;
