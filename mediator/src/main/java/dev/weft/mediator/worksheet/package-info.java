/**
 * Questions that go out in a file and come back answered, whatever they are about. A {@link
 * dev.weft.mediator.worksheet.QuestionId} says what was asked, and {@link dev.weft.mediator.worksheet.Worksheet} finds
 * the ids and answers in a file as a person saved it.
 */
@NullMarked
package dev.weft.mediator.worksheet;

import org.jspecify.annotations.NullMarked;
