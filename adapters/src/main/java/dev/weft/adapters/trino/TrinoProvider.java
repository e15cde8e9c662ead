package dev.weft.adapters.trino;

import dev.weft.adapters.cluster.Cluster;
import dev.weft.adapters.cluster.ClusterProvider;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.trino.client.TrinoUrl;
import dev.weft.adapters.trino.engine.TrinoCluster;
import java.util.Map;
import java.util.Optional;

/** Opens {@code trino://} locations. */
public final class TrinoProvider implements ClusterProvider {
    @Override
    public String kind() {
        return "trino";
    }

    @Override
    public String example() {
        return TrinoUrl.EXAMPLE;
    }

    @Override
    public boolean accepts(String location) {
        return TrinoUrl.accepts(location);
    }

    @Override
    public boolean takesToken() {
        return true;
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        new TrinoUrl(config.location(), config.password()).check(confinement);
    }

    @Override
    public Source open(SourceConfig config) {
        return new TrinoSource(config);
    }

    @Override
    public String clusterExample() {
        return "trino://user@host:8080";
    }

    @Override
    public Cluster cluster(
            SourceConfig config, Optional<String> scratch, Map<String, String> catalogs, Cancellation cancellation) {
        return new TrinoCluster(
                config,
                scratch,
                catalogs,
                source -> source instanceof TrinoSource trino ? Optional.of(trino.url()) : Optional.empty(),
                cancellation);
    }
}
