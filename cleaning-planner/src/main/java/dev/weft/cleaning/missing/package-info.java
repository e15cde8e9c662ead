/** Tells which values of a column only stand for a missing one. */
@NullMarked
package dev.weft.cleaning.missing;

import org.jspecify.annotations.NullMarked;
