package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;

@Command(
        name = "tables",
        description = "List the tables of all sources.",
        footer = "%nExample:%n  weft tables --format csv")
final class TablesCommand extends RowsCommand {
    @Override
    Result rows(Weft weft) {
        return weft.tables(cancellation());
    }
}
