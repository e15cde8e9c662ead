package dev.weft.adapters.cluster;

import org.apache.calcite.rel.RelNode;

/** A series of statements on a cluster. What they put into the scratch schema is dropped when it closes. */
public interface ClusterSession extends AutoCloseable {
    /**
     * A plan as one statement, or an {@code Untranslatable}. Nothing is written until it is run. The plan's leaves are
     * tables that the cluster reads, rows that this session keeps there, and {@link Parcel}s. A column that is
     * {@linkplain Cluster#whyLocal local} reads as NULL.
     */
    ClusterQuery write(RelNode plan, boolean useScratch);

    @Override
    void close();
}
