/** Tells which values of a column only stand for a missing one. Start at {@link dev.weft.cleaning.missing.MissingSpellings}. */
@NullMarked
package dev.weft.cleaning.missing;

import org.jspecify.annotations.NullMarked;
