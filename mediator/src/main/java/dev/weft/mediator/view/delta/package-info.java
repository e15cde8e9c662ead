/**
 * Brings a materialized view up to date with the least work. Start at {@link dev.weft.mediator.view.delta.Refresh}.
 *
 * <p>The view's plan becomes a tree of {@link dev.weft.mediator.view.delta.DeltaOperator}s. Each works out how its rows
 * changed from how those of its inputs did, as a {@link dev.weft.mediator.view.delta.Delta}. Sources have no feed of
 * changes, so the rows of each input are kept, as are the counts and sums of each aggregate.
 */
@NullMarked
package dev.weft.mediator.view.delta;

import org.jspecify.annotations.NullMarked;
