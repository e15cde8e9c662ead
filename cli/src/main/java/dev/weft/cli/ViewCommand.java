package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.mediator.Views;
import dev.weft.mediator.Weft;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "view",
        description = "List views, show what they are built from, and refresh them.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExamples:%n  weft view list%n  weft view refresh revenue",
        subcommands = {ViewCommand.ListViews.class, ViewCommand.Graph.class, ViewCommand.Refresh.class})
final class ViewCommand {
    @Command(
            name = "list",
            description = "List the views, and say which materialized ones are stale and why.",
            footer = "%nExample:%n  weft view list")
    static final class ListViews extends RowsCommand {
        @Override
        Result rows(Weft weft) {
            return weft.views(Progress.NONE, cancellation()).list();
        }
    }

    @Command(
            name = "graph",
            description = "Show what views are built from: as a tree, or with --format or -o a row for each edge.",
            footer = "%nExample:%n  weft view graph revenue")
    static final class Graph extends RowsCommand {
        @Parameters(arity = "0..1", paramLabel = "VIEW", description = "Default: all.")
        Optional<String> view = Optional.empty();

        @Override
        Result rows(Weft weft) {
            Views views = weft.views(Progress.NONE, cancellation());
            return hasFormat() || output().isPresent() ? views.graph(view) : views.tree(view);
        }
    }

    @Command(
            name = "refresh",
            description = "Bring materialized views up to date with the least work.",
            footer = "%nExample:%n  weft view refresh revenue")
    static final class Refresh extends RowsCommand {
        @Parameters(arity = "0..1", paramLabel = "VIEW", description = "It and those that it reads. Default: all.")
        Optional<String> view = Optional.empty();

        @Option(names = "--full", description = "Compute all rows anew, even if nothing changed.")
        boolean full;

        private Optional<Views.Refresh> done = Optional.empty();

        @Override
        Result rows(Weft weft) {
            try (ProgressDisplay progress = new ProgressDisplay(console())) {
                Views.Refresh refresh = weft.views(progress, cancellation()).refresh(view, full);
                done = Optional.of(refresh);
                return refresh.report();
            }
        }

        @Override
        public void run() {
            super.run();
            done.ifPresent(Views.Refresh::checkAllDone);
        }
    }
}
