package dev.weft.cli;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A command that changes which steps are in force, and says what it did. */
abstract class MoveCommand extends Subcommand {
    abstract Result move(Branches branches);

    @Override
    public void run() {
        Result result;
        try (Weft weft = open();
                ProgressDisplay progress = new ProgressDisplay(console())) {
            result = move(weft.branches(progress, cancellation()));
        }
        console().show(result, Format.TABLE);
    }

    static OptionalLong ifGiven(@Nullable Long step) {
        return step == null ? OptionalLong.empty() : OptionalLong.of(step);
    }
}
