package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "redo",
        description = "Bring back the step that you undid last, or any that is undone.",
        footer = "%nExample:%n  weft redo")
final class RedoCommand extends MoveCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP", description = "Its number in `weft history`.")
    private @Nullable Long step;

    @Override
    Result move(Branches branches) {
        return branches.redo(ifGiven(step));
    }
}
