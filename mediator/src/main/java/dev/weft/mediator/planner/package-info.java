/**
 * Rewrites a plan so that the stores do as much of it as they can, and cuts it into their fragments. Start at
 * {@link dev.weft.mediator.planner.Optimizer}, then {@link dev.weft.mediator.planner.Cutter}.
 */
@NullMarked
package dev.weft.mediator.planner;

import org.jspecify.annotations.NullMarked;
