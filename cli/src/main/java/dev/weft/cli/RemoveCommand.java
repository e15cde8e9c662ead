package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        description = "Forget a source, its password and its caches.",
        footer = "%nExample:%n  weft remove crm")
final class RemoveCommand extends ChangeCommand {
    @Parameters(paramLabel = "NAME", description = "The source.")
    String name = "";

    @Override
    Result change(Weft weft) {
        return weft.remove(name);
    }
}
