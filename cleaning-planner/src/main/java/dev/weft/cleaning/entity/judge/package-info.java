/**
 * Says how good a learned match is, what it probably has wrong, and whether to go on labelling. Start at {@link
 * dev.weft.cleaning.entity.judge.Judge}.
 */
@NullMarked
package dev.weft.cleaning.entity.judge;

import org.jspecify.annotations.NullMarked;
