package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        description = "Forget a source, its password and its caches.",
        footer = "%nExample:%n  weft remove crm")
final class RemoveCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The source.")
    String name = "";

    @Override
    public void run() {
        try (Weft weft = open()) {
            console().show(weft.remove(name), Format.TABLE);
        }
    }
}
