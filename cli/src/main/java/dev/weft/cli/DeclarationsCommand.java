package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;

@Command(
        name = "declarations",
        description = "List the rules, maps, matches and fusions, with their statements.",
        footer = "%nExample:%n  weft declarations")
final class DeclarationsCommand extends RowsCommand {
    @Override
    Result rows(Weft weft) {
        return weft.declarations();
    }
}
