/**
 * From a statement's text to a validated plan. Start at {@link dev.weft.mediator.sql.Statement} and
 * {@link dev.weft.mediator.sql.QueryBinder}.
 */
@NullMarked
package dev.weft.mediator.sql;

import org.jspecify.annotations.NullMarked;
