package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A command that changes which steps are in force. */
abstract class MoveCommand extends ChangeCommand {
    abstract Result move(Branches branches);

    @Override
    final Result change(Weft weft) {
        try (ProgressDisplay progress = new ProgressDisplay(console())) {
            return move(weft.branches(progress, cancellation()));
        }
    }

    static OptionalLong ifGiven(@Nullable Long step) {
        return step == null ? OptionalLong.empty() : OptionalLong.of(step);
    }
}
