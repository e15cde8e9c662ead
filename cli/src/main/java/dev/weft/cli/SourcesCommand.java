package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;

@Command(
        name = "sources",
        description = "List the sources, and whether each answers.",
        footer = "%nExample:%n  weft sources")
final class SourcesCommand extends RowsCommand {
    @Override
    Result rows(Weft weft) {
        return weft.sources(cancellation());
    }
}
