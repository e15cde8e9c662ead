/**
 * Scalar expressions with PostgreSQL's types and meaning. Start at {@link dev.weft.adapters.expression.Expressions};
 * the functions are listed in {@code functions.txt}.
 *
 * <p>What comes out is explicit: every conversion is a cast, and the two sides of a comparison or of arithmetic are of
 * one kind, except that integers of different widths may meet. A store can translate it without guessing.
 */
@NullMarked
package dev.weft.adapters.expression;

import org.jspecify.annotations.NullMarked;
