package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;

/** A command that changes something, and says what it did. */
abstract class ChangeCommand extends Subcommand {
    abstract Result change(Weft weft);

    @Override
    public void run() {
        checkUsage();
        try (Weft weft = open()) {
            console().show(change(weft), Format.TABLE);
        }
    }
}
