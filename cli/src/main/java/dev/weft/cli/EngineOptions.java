package dev.weft.cli;

import dev.weft.mediator.EngineChoice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a command's work runs. */
final class EngineOptions {
    @Option(
            names = "--engine",
            paramLabel = "URL",
            description = "Run on this cluster, such as trino://user@host:8080, or `local`. Default: the setting.")
    private @Nullable String engine;

    @Option(
            names = "--scratch",
            paramLabel = "CATALOG.SCHEMA",
            description = "Where on the cluster Weft may keep tables while it works. Default: the setting.")
    private @Nullable String scratch;

    EngineChoice choice() {
        return new EngineChoice(Optional.ofNullable(engine), Optional.ofNullable(scratch));
    }
}
