/** Matches misspelt references to their keys. Start at {@link dev.weft.linkage.near.NearestKey}. */
@NullMarked
package dev.weft.linkage.near;

import org.jspecify.annotations.NullMarked;
