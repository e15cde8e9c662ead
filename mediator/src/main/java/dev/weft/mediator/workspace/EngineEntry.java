package dev.weft.mediator.workspace;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The engine as {@code weft.yaml} spells it, before {@code ${ENV}} references are resolved.
 *
 * @param location a cluster's URL, or {@code local}
 * @param password an {@code ${ENV}} reference
 * @param scratch as {@code catalog.schema}
 */
public record EngineEntry(String location, @Nullable String password, Optional<String> scratch) {
    static final EngineEntry LOCAL = new EngineEntry("local", null, Optional.empty());
}
