package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare two branches, by their steps or by a query's rows.",
        footer = "%nExample:%n  weft diff main trial --sql crm.customers")
final class DiffCommand extends RowsCommand {
    @Parameters(index = "0", paramLabel = "A", description = "A branch, or a step's number.")
    String one = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "B", description = "Another. Default: the current branch.")
    private @Nullable String other;

    @Option(
            names = "--sql",
            paramLabel = "QUERY",
            description = "Show the rows that only one side gives for this query, table or view.")
    private @Nullable String query;

    @Override
    Result rows(Weft weft) {
        try (ProgressDisplay progress = new ProgressDisplay(console())) {
            Branches branches = weft.branches(progress, cancellation());
            return query == null
                    ? branches.diff(one, Optional.ofNullable(other))
                    : branches.diffRows(one, Optional.ofNullable(other), query);
        }
    }
}
