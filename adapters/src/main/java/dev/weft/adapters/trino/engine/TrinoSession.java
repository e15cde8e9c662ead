package dev.weft.adapters.trino.engine;

import dev.weft.adapters.cluster.ClusterQuery;
import dev.weft.adapters.cluster.ClusterSession;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.RelNode;

/** What a series of statements shares: a connection, the scratch schema, and the local rows that were packed. */
final class TrinoSession implements ClusterSession {
    private final TrinoCluster cluster;
    private final TrinoConnection connection;
    private final Optional<ScratchSchema> scratch;
    private final Cancellation cancellation;
    private final Map<Parcel, Shipment> shipments = new ConcurrentHashMap<>();

    TrinoSession(
            TrinoCluster cluster,
            TrinoConnection connection,
            Optional<ScratchSchema> scratch,
            Cancellation cancellation) {
        this.cluster = cluster;
        this.connection = connection;
        this.scratch = scratch;
        this.cancellation = cancellation;
    }

    @Override
    public ClusterQuery write(RelNode plan, boolean useScratch) {
        return new TrinoQuery(
                plan, cluster, connection, scratch.filter(any -> useScratch), this::shipment, cancellation);
    }

    private Shipment shipment(Parcel parcel) {
        return parcel.isFilled() ? shipments.computeIfAbsent(parcel, Shipment::new) : new Shipment(parcel);
    }

    @Override
    public void close() {
        try (connection) {
            scratch.ifPresent(ScratchSchema::close);
        }
    }
}
