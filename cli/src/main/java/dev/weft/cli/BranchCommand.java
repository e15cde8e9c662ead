package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "branch",
        description = "List the branches of the history, or make one without switching.",
        footer = "%nExample:%n  weft branch before-merge --at 12")
final class BranchCommand extends RowsCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The branch to make or delete.")
    private @Nullable String name;

    @Option(names = "--at", paramLabel = "STEP", description = "Begin it at this step. 0 is before the first.")
    private @Nullable Long at;

    @Option(
            names = {"-d", "--delete"},
            description = "Forget the name. Its steps are kept.")
    boolean delete;

    @Override
    void checkUsage() {
        if (name == null && (delete || at != null)) {
            throw wrongUsage("Name the branch");
        }
        if (delete && at != null) {
            throw wrongUsage("--at does not go with --delete");
        }
    }

    @Override
    Result rows(Weft weft) {
        Branches branches = weft.branches(Progress.NONE, cancellation());
        if (name == null) {
            return branches.list();
        }
        return delete ? branches.delete(name) : branches.create(name, MoveCommand.ifGiven(at), false);
    }
}
