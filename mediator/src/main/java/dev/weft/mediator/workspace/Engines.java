package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.cluster.Cluster;
import dev.weft.adapters.cluster.ClusterProvider;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.SourceConfig;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the setting {@code engine}, and what a caller chose in its place, into a cluster. */
public final class Engines {
    private static final String SETTING = "The setting engine";

    private final Config config;
    private final EngineEntry set;

    public Engines(Config config) {
        this.config = config;
        this.set = config.engine();
    }

    /** The cluster for one job, or none for the local engine. Another cluster than the set one gets nothing of that one's. */
    public Optional<Cluster> open(
            Optional<String> chosen, Optional<String> chosenScratch, Path cache, Cancellation cancellation) {
        if (isLocal(chosen.orElseGet(() -> Environment.expand(set.location(), SETTING)))) {
            if (chosenScratch.isPresent() && chosen.isEmpty()) {
                throw invalidArgument("A scratch schema lies on a cluster. Name that with --engine.");
            }
            return Optional.empty();
        }
        boolean isSet = chosen.map(this::isSet).orElse(true);
        Location location = chosen.map(Engines::typed)
                .filter(typed -> !isSet || typed.password() != null)
                .orElseGet(() -> Location.resolve(set.location(), set.password(), SETTING, ""));
        Map<String, String> catalogs = new HashMap<>();
        config.sources()
                .forEach(source -> source.catalog()
                        .ifPresent(
                                catalog -> catalogs.put(source.name(), Environment.expand(catalog, source.title()))));
        SourceConfig connection = new SourceConfig(
                "engine", location.shown(), location.password(), new Selection(List.of(), List.of()), Map.of(), cache);
        return Optional.of(ClusterProvider.of(location.shown())
                .cluster(
                        connection,
                        chosenScratch.or(() -> isSet ? setScratch() : Optional.empty()),
                        catalogs,
                        cancellation));
    }

    /** Refuses a choice that would send rows or a login anywhere that the settings do not name. */
    public void checkAsSet(Optional<String> chosen, Optional<String> chosenScratch) {
        if (!chosen.map(engine -> isLocal(engine)
                                || (isSet(engine)
                                        && Location.expanded(engine)
                                                        .withoutToken()
                                                        .password()
                                                == null))
                        .orElse(true)
                || (chosenScratch.isPresent() && !chosenScratch.equals(setScratch()))) {
            throw new WeftException(
                    ErrorCode.FORBIDDEN,
                    "Through the server, the engine is local or that of the settings, with its scratch schema."
                            + " Set another in weft.yaml.");
        }
    }

    private Optional<String> setScratch() {
        return set.scratch().map(scratch -> Environment.expand(scratch, SETTING));
    }

    private boolean isSet(String chosen) {
        String shown = Location.expanded(chosen).withoutToken().shown();
        if (shown.equals(Location.parse(set.location()).shown())) {
            return true;
        }
        try {
            return shown.equals(Location.parse(set.location())
                    .filledIn(text -> Environment.expand(text, SETTING))
                    .shown());
        } catch (WeftException unsetVariable) {
            return false;
        }
    }

    private static Location typed(String url) {
        Location location = Location.expanded(url).withoutToken();
        String password = location.password();
        return new Location(
                location.filledIn(text -> Environment.expand(text, "The engine"))
                        .shown(),
                password != null && Environment.isReference(password)
                        ? Environment.expand(password, "The engine")
                        : password);
    }

    public static boolean isLocal(String engine) {
        return engine.strip().equalsIgnoreCase("local");
    }
}
