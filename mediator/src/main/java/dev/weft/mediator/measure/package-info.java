/**
 * Works out {@code COMPLETENESS} and {@code TIMELINESS}, which depend on the tables that their arguments come from.
 * Start at {@link dev.weft.mediator.measure.Measures}.
 */
@NullMarked
package dev.weft.mediator.measure;

import org.jspecify.annotations.NullMarked;
