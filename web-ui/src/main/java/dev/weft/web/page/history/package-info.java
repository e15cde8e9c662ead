/**
 * The steps of the history with undo and redo, the branches, and how two of them differ.
 * Start at {@link dev.weft.web.page.history.HistoryPage}.
 */
@NullMarked
package dev.weft.web.page.history;

import org.jspecify.annotations.NullMarked;
