/** The list of tables, and the page of one table or view. Start at {@link dev.weft.web.page.table.TablePages}. */
@NullMarked
package dev.weft.web.page.table;

import org.jspecify.annotations.NullMarked;
