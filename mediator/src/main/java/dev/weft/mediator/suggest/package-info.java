/**
 * Proposes rules for a table from its profile, links and scores. Start at {@link
 * dev.weft.mediator.suggest.Shortlist}.
 */
@NullMarked
package dev.weft.mediator.suggest;

import org.jspecify.annotations.NullMarked;
