/** From the chances of pairs and people's answers to clusters. Start at {@link dev.weft.cleaning.entity.decide.Decider}. */
@NullMarked
package dev.weft.cleaning.entity.decide;

import org.jspecify.annotations.NullMarked;
