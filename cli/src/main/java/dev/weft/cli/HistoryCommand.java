package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;

@Command(name = "history", description = "List the saved steps, oldest first.", footer = "%nExample:%n  weft history")
final class HistoryCommand extends RowsCommand {
    @Override
    Result rows(Weft weft) {
        return weft.history();
    }
}
