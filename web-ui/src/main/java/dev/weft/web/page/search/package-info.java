/** The search page. Start at {@link dev.weft.web.page.search.SearchPage}. */
@NullMarked
package dev.weft.web.page.search;

import org.jspecify.annotations.NullMarked;
