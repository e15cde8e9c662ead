/**
 * What users said of single cells, and which of it still holds. Start at {@link dev.weft.cleaning.answer.Corrections}.
 */
@NullMarked
package dev.weft.cleaning.answer;

import org.jspecify.annotations.NullMarked;
