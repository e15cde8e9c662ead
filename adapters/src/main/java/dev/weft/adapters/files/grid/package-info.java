/**
 * From rows of text cells, as delimited files and sheets have them, to a table. {@link
 * dev.weft.adapters.files.grid.GridSurvey} finds the title, header, data and notes in one pass, and {@link
 * dev.weft.adapters.files.grid.GridScan} reads by the layout that it settled. A format gives its rows as {@link
 * dev.weft.adapters.files.grid.GridRows}.
 */
@NullMarked
package dev.weft.adapters.files.grid;

import org.jspecify.annotations.NullMarked;
