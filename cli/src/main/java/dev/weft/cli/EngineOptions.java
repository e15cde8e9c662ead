package dev.weft.cli;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.EngineChoice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where a command's work runs. */
final class EngineOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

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
        try {
            return new EngineChoice(Optional.ofNullable(engine), Optional.ofNullable(scratch));
        } catch (WeftException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }
}
