/** Looks behind a query's result: the quality and the sources of its cells, the words for its plan, and how its rows differ between branches. Start at {@link dev.weft.mediator.inspect.Inspections}. */
@NullMarked
package dev.weft.mediator.inspect;

import org.jspecify.annotations.NullMarked;
