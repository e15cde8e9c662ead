/**
 * The plain values that every module and the public API share: names, types and rows. Start at
 * {@link dev.weft.adapters.data.Rows}.
 */
@NullMarked
package dev.weft.adapters.data;

import org.jspecify.annotations.NullMarked;
