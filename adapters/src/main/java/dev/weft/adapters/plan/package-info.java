/**
 * The language of plans: Calcite's algebra with PostgreSQL's types and functions. Start at
 * {@link dev.weft.adapters.plan.PlanRunner}.
 */
@NullMarked
package dev.weft.adapters.plan;

import org.jspecify.annotations.NullMarked;
