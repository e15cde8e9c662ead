/**
 * Runs plans across the stores and the engine. Start at {@link dev.weft.mediator.federation.Session#run}. A {@code Fetch}
 * loads each {@code PlanPart} of a cut plan in the order that its {@code Schedule} gives, {@code KeySending} restricts one by
 * the join keys of another, and {@code ClusterWork} keeps rows on a cluster.
 */
@NullMarked
package dev.weft.mediator.federation;

import org.jspecify.annotations.NullMarked;
