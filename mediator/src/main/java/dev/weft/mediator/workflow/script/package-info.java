/**
 * The text of a workflow, which is a lasting format: see {@code docs/history.md}. {@link
 * dev.weft.mediator.workflow.script.ScriptReader} reads it, and {@link dev.weft.mediator.workflow.script.Script} writes
 * it. SQL's lexer cuts all of it, so names, strings and comments are the same in a command as in a query.
 */
@NullMarked
package dev.weft.mediator.workflow.script;

import org.jspecify.annotations.NullMarked;
