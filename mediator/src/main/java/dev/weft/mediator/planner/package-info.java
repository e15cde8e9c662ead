/**
 * Rewrites a plan so that the stores do as much of it as they can, and cuts it into their fragments. The order is
 * {@link dev.weft.mediator.planner.Cleaning}, {@link dev.weft.mediator.planner.Optimizer} and
 * {@link dev.weft.mediator.planner.Cutter}. The rewrites share {@code Nodes} for plans, {@code Terms} for expressions
 * and {@code Estimates} for sizes.
 */
@NullMarked
package dev.weft.mediator.planner;

import org.jspecify.annotations.NullMarked;
