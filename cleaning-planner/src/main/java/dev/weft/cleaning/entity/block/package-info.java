/** Finds the pairs that are worth comparing. Start at {@link dev.weft.cleaning.entity.block.Neighbours}. */
@NullMarked
package dev.weft.cleaning.entity.block;

import org.jspecify.annotations.NullMarked;
