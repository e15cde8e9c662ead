/**
 * Traces which source cells each value of a plan comes from, and turns questions about them into plain algebra: how
 * clean, how many suspects, which cells, and what each cell touches. Start at {@link dev.weft.cleaning.lineage.Lineage}.
 */
@NullMarked
package dev.weft.cleaning.lineage;

import org.jspecify.annotations.NullMarked;
