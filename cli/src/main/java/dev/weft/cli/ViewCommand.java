package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;

@Command(
        name = "view",
        description = "Work with the views that CREATE VIEW made.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = ViewCommand.ListViews.class)
final class ViewCommand {
    @Command(name = "list", description = "List the views and their queries.", footer = "%nExample:%n  weft view list")
    static final class ListViews extends RowsCommand {
        @Override
        Result rows(Weft weft) {
            return weft.views();
        }
    }
}
