/**
 * Asks a person about the source cells that matter most to a query. Start at {@link dev.weft.mediator.review.Reviews}. {@link dev.weft.mediator.review.CellRanking} chooses
 * them, {@link dev.weft.mediator.review.CellSheet} lays them out as a worksheet, and {@link
 * dev.weft.mediator.review.AnswerText} says what an answer means once a spreadsheet has been over it.
 */
@NullMarked
package dev.weft.mediator.review;

import org.jspecify.annotations.NullMarked;
