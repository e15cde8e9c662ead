/**
 * Learns from answers. {@link dev.weft.cleaning.entity.forest.Forest} revises the guessed chances, and {@link
 * dev.weft.cleaning.entity.forest.Questions} chooses what to ask next.
 */
@NullMarked
package dev.weft.cleaning.entity.forest;

import org.jspecify.annotations.NullMarked;
