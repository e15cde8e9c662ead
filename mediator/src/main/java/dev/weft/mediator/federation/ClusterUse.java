package dev.weft.mediator.federation;

import dev.weft.adapters.cluster.Cluster;

/**
 * The cluster that a job runs on.
 *
 * @param mayWrite false for a job that only explains, and so leaves the scratch schema alone
 */
public record ClusterUse(Cluster cluster, boolean mayWrite) {}
