package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "switch",
        description = "Go to a branch of the history, for all who use the workspace.",
        footer = "%nExample:%n  weft switch --create trial")
final class SwitchCommand extends MoveCommand {
    @Parameters(paramLabel = "NAME", description = "The branch.")
    String name = "";

    @Option(
            names = {"-c", "--create"},
            description = "Make the branch first.")
    boolean create;

    @Option(names = "--at", paramLabel = "STEP", description = "With --create: begin it at this step.")
    private @Nullable Long at;

    @Override
    void checkUsage() {
        if (at != null && !create) {
            throw wrongUsage("--at needs --create");
        }
    }

    @Override
    Result move(Branches branches) {
        return create ? branches.create(name, ifGiven(at), true) : branches.switchTo(name);
    }
}
