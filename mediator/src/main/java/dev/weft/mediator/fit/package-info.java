/** Holds what the user decided against the sources as they are now. Start at {@link dev.weft.mediator.fit.FitReports}. */
@NullMarked
package dev.weft.mediator.fit;

import org.jspecify.annotations.NullMarked;
