/** The steps of the history with undo and redo, the branches, and how two of them differ. */
@NullMarked
package dev.weft.web.page.history;

import org.jspecify.annotations.NullMarked;
