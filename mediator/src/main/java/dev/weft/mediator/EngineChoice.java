package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.workspace.Engines;
import dev.weft.mediator.workspace.Location;
import java.util.Optional;

/**
 * Where work runs, in place of the setting {@code engine}. What is empty stays as it is set.
 *
 * @param engine a cluster's URL, or {@code local}
 * @param scratch the cluster's {@code catalog.schema} in which Weft may keep tables while a job runs
 */
public record EngineChoice(Optional<String> engine, Optional<String> scratch) {
    public static final EngineChoice AS_SET = new EngineChoice(Optional.empty(), Optional.empty());
    public static final EngineChoice LOCAL = of("local");

    public EngineChoice {
        if (scratch.isPresent() && engine.filter(Engines::isLocal).isPresent()) {
            throw invalidArgument(
                    "A scratch schema lies on a cluster, so the local engine takes none. Leave it out, or name a cluster.");
        }
    }

    public static EngineChoice of(String engine) {
        return new EngineChoice(Optional.of(engine), Optional.empty());
    }

    public EngineChoice withScratch(String schema) {
        return new EngineChoice(engine, Optional.of(schema));
    }

    @Override
    public String toString() {
        return engine.map(Location::hidePassword).orElse("the engine of the settings");
    }
}
