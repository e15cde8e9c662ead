/**
 * Reads PostgreSQL's query syntax into Calcite's syntax tree. Start at
 * {@link dev.weft.mediator.sql.syntax.QueryParser}.
 *
 * <p>Clauses become Calcite's own nodes, so Calcite resolves names and checks grouping. Every expression becomes a
 * call of an {@link dev.weft.mediator.sql.syntax.Operator}, which is typed by PostgreSQL's rules and not by Calcite's.
 */
@NullMarked
package dev.weft.mediator.sql.syntax;

import org.jspecify.annotations.NullMarked;
