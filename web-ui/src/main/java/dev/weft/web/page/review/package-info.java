/** Asks about the cells that matter most to a query, one at a time. Start at {@link dev.weft.web.page.review.ReviewPages}. */
@NullMarked
package dev.weft.web.page.review;

import org.jspecify.annotations.NullMarked;
