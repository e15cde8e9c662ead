package dev.weft.adapters.cluster;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The provider of a store that can also be the engine. */
public interface ClusterProvider extends SourceProvider {
    /** What the URL of such an engine looks like, for messages. */
    String clusterExample();

    /**
     * Makes the cluster for one job, without connecting.
     *
     * @param scratch as {@code catalog.schema}
     * @param catalogs the catalog, perhaps with a dot and a schema, of each source for which the user named one
     */
    Cluster cluster(
            SourceConfig config, Optional<String> scratch, Map<String, String> catalogs, Cancellation cancellation);

    /** The provider for a location that holds no password. */
    static ClusterProvider of(String location) {
        List<ClusterProvider> providers = SourceProvider.all().stream()
                .filter(ClusterProvider.class::isInstance)
                .map(ClusterProvider.class::cast)
                .toList();
        return providers.stream()
                .filter(provider -> provider.accepts(location))
                .findFirst()
                .orElseThrow(() -> invalidArgument("'" + SourceConfig.shown(location) + "' is not an engine. Give "
                        + providers.stream()
                                .map(provider -> provider.clusterExample() + " or ")
                                .collect(Collectors.joining())
                        + "local."));
    }
}
