package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.mediator.Workflows;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "history", description = "List the saved steps, oldest first.", footer = "%nExample:%n  weft history")
final class HistoryCommand extends ScriptCommand {
    @Option(names = "--all", description = "List the steps of every branch, and where each is undone.")
    boolean all;

    @Option(names = "--export", description = "Write the steps in force and the reads as a script for `weft run`.")
    boolean export;

    @Override
    public void run() {
        if (!export) {
            super.run();
        } else if (all) {
            throw wrongUsage("A script is of one branch, so --export does not go with --all");
        } else {
            writeScript(Workflows::export);
        }
    }

    @Override
    Result rows(Weft weft) {
        return all ? weft.branches(Progress.NONE, cancellation()).allSteps() : weft.history();
    }
}
