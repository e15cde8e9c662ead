/**
 * The folder that holds a user's sources, settings, secrets and caches. Start at
 * {@link dev.weft.mediator.workspace.Workspace}.
 */
@NullMarked
package dev.weft.mediator.workspace;

import org.jspecify.annotations.NullMarked;
