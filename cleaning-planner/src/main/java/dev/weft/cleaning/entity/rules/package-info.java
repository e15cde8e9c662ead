/**
 * Blocking that is learned: rules read off the forest, which spare pairs from scoring and lead to pairs that the
 * neighbours missed. Start at {@link dev.weft.cleaning.entity.rules.Blocking}.
 */
@NullMarked
package dev.weft.cleaning.entity.rules;

import org.jspecify.annotations.NullMarked;
