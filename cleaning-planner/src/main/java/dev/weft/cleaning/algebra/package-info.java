/** The small expressions that this module's plans are written in: {@link dev.weft.cleaning.algebra.Scalars} and {@link dev.weft.cleaning.algebra.Windows}. */
@NullMarked
package dev.weft.cleaning.algebra;

import org.jspecify.annotations.NullMarked;
