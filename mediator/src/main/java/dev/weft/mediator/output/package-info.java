/** Writes the rows of an {@code Answer} as a table, CSV, JSON or a spreadsheet. {@code ValueText} holds how each value reads as text. */
@NullMarked
package dev.weft.mediator.output;

import org.jspecify.annotations.NullMarked;
