/**
 * The folder that holds a user's sources, settings, secrets and caches. Start at
 * {@link dev.weft.mediator.workspace.Workspace}, which says where each file lies. {@link dev.weft.mediator.workspace.Config}
 * is what {@code weft.yaml} says, {@link dev.weft.mediator.workspace.Sources} opens its entries, and
 * {@link dev.weft.mediator.workspace.Admission} adds one.
 */
@NullMarked
package dev.weft.mediator.workspace;

import org.jspecify.annotations.NullMarked;
