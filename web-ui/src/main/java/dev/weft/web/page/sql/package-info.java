/**
 * The SQL page: the editor, a result's grid, the sources of one cell, and the plan. Start at {@link
 * dev.weft.web.page.sql.SqlPages}.
 */
@NullMarked
package dev.weft.web.page.sql;

import org.jspecify.annotations.NullMarked;
