/** The ways to join the collected columns, drawn and ranked for a budget. Start at {@link dev.weft.web.page.paths.PathsPage}. */
@NullMarked
package dev.weft.web.page.paths;

import org.jspecify.annotations.NullMarked;
