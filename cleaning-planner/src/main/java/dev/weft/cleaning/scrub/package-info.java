/**
 * Rules: a constraint on a table's rows, and the repairs that are tried in order on those that break it. Start at {@link
 * dev.weft.cleaning.scrub.Rule}.
 */
@NullMarked
package dev.weft.cleaning.scrub;

import org.jspecify.annotations.NullMarked;
