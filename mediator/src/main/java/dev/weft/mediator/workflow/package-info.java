/**
 * Makes a script of what happened in a workspace ({@link dev.weft.mediator.workflow.ScriptExport}), and keeps track of a
 * replay ({@link dev.weft.mediator.workflow.Journal}). The package {@code replay} runs the lines.
 */
@NullMarked
package dev.weft.mediator.workflow;

import org.jspecify.annotations.NullMarked;
