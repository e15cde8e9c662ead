/** The search page. */
@NullMarked
package dev.weft.web.page.search;

import org.jspecify.annotations.NullMarked;
