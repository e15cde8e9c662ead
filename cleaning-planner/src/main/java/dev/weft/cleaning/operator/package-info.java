/** What all cleaning operators are to the planner. Start at {@link dev.weft.cleaning.operator.CleaningOperator}. */
@NullMarked
package dev.weft.cleaning.operator;

import org.jspecify.annotations.NullMarked;
