/**
 * Finds earlier work that fits other tables: {@link dev.weft.mediator.workflow.reuse.Workflow} cuts a history into
 * pieces, {@link dev.weft.mediator.workflow.reuse.WorkflowFit} scores one, and {@link
 * dev.weft.mediator.workflow.reuse.Adaptation} rewrites its lines.
 */
@NullMarked
package dev.weft.mediator.workflow.reuse;

import org.jspecify.annotations.NullMarked;
