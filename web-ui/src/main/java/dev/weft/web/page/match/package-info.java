/**
 * Matches: {@link dev.weft.web.page.match.MatchPages} lists, creates and shows them, and
 * {@link dev.weft.web.page.match.Labelling} takes answers on their pairs.
 */
@NullMarked
package dev.weft.web.page.match;

import org.jspecify.annotations.NullMarked;
