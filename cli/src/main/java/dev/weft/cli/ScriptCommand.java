package dev.weft.cli;

import dev.weft.mediator.Weft;
import dev.weft.mediator.Workflows;
import java.nio.file.Path;
import java.util.function.Function;

/** A command that can give a script for {@code weft run} in the place of its rows. */
abstract class ScriptCommand extends RowsCommand {
    /** Prints the script, or writes it to the file that {@code -o} names. */
    final void writeScript(Function<Workflows, String> script) {
        if (hasFormat()) {
            throw wrongUsage("A script has no --format");
        }
        try (Weft weft = open()) {
            Workflows workflows = weft.workflows(cancellation());
            String text = script.apply(workflows);
            if (output().isEmpty()) {
                console().print(text.stripTrailing());
            } else {
                Path file = output().orElseThrow();
                workflows.save(text, file);
                console().tell("Wrote " + file + ". `weft run " + file + "` replays it.");
            }
        }
    }
}
