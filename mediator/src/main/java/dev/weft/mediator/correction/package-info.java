/** Corrects single cells, also through a view, and lists suspects and answers. Start at {@link dev.weft.mediator.correction.CellEdits}. */
@NullMarked
package dev.weft.mediator.correction;

import org.jspecify.annotations.NullMarked;
