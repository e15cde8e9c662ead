/**
 * Rewrites a plan that asks for {@code CLEANLINESS} into plain algebra, by tracing which source cells each value comes
 * from. Start at {@link dev.weft.cleaning.lineage.Lineage}.
 */
@NullMarked
package dev.weft.cleaning.lineage;

import org.jspecify.annotations.NullMarked;
