package dev.weft.adapters.cluster;

import dev.weft.adapters.plan.SourceTable;
import java.util.Collection;
import java.util.Optional;

/**
 * A remote engine that reads stores by itself, as one job sees it. It connects on first use, asks about each table
 * once, and is safe for many threads.
 */
public interface Cluster {
    /** The product's name, for messages. */
    String name();

    boolean hasScratch();

    /**
     * Why Weft must read these columns of a table itself, as the start of a sentence, unless the cluster reads them
     * just as their source does. It fails, with the names, where the cluster's table is not the source's.
     */
    Optional<String> whyLocal(SourceTable table, Collection<String> columns);

    ClusterSession newSession();
}
