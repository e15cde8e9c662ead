package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = "Take back your last change, or any one step. No step is deleted.",
        footer = "%nExample:%n  weft undo 12")
final class UndoCommand extends MoveCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP", description = "Its number in `weft history`.")
    private @Nullable Long step;

    @Override
    Result move(Branches branches) {
        return branches.undo(ifGiven(step));
    }
}
