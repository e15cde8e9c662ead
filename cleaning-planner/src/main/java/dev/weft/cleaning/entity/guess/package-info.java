/** What can be said of the candidates before anyone has answered. Start at {@link dev.weft.cleaning.entity.guess.Guess}. */
@NullMarked
package dev.weft.cleaning.entity.guess;

import org.jspecify.annotations.NullMarked;
