/** What the pages on reviews, matches and rules share. Start at {@link dev.weft.web.page.curation.Sittings}. */
@NullMarked
package dev.weft.web.page.curation;

import org.jspecify.annotations.NullMarked;
