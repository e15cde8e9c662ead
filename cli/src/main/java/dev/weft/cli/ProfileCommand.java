package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "profile",
        description = "Read what changed: index names and values, find links, score cells.",
        footer = "%nExample:%n  weft profile crm")
final class ProfileCommand extends ChangeCommand {
    @Parameters(paramLabel = "SOURCE", description = "The sources to profile. Default: all.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--full", description = "Also profile the tables that changed little or not at all.")
    boolean full;

    @Option(
            names = "--quick",
            description = "Leave foreign keys, other heavy links and cell scores until they are needed.")
    boolean quick;

    @Mixin
    private final EngineOptions engine = new EngineOptions();

    @Override
    Result change(Weft weft) {
        try (ProgressDisplay progress = new ProgressDisplay(console())) {
            Weft there = weft.on(engine.choice());
            return quick
                    ? there.quickProfile(sources, full, progress, cancellation())
                    : there.profile(sources, full, progress, cancellation());
        }
    }
}
