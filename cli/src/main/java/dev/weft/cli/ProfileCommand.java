package dev.weft.cli;

import dev.weft.mediator.Format;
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
final class ProfileCommand extends Subcommand {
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
    public void run() {
        Result result;
        try (Weft weft = open();
                ProgressDisplay progress = new ProgressDisplay(console())) {
            Weft there = weft.on(engine.choice());
            result = quick
                    ? there.quickProfile(sources, full, progress, cancellation())
                    : there.profile(sources, full, progress, cancellation());
        }
        console().show(result, Format.TABLE);
    }
}
