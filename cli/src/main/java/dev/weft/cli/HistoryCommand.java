package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "history", description = "List the saved steps, oldest first.", footer = "%nExample:%n  weft history")
final class HistoryCommand extends RowsCommand {
    @Option(names = "--all", description = "List the steps of every branch, and where each is undone.")
    boolean all;

    @Override
    Result rows(Weft weft) {
        return all ? weft.branches(Progress.NONE, cancellation()).allSteps() : weft.history();
    }
}
