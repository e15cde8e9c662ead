package dev.weft.cli;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command can reach. */
abstract class Subcommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    final RootCommand root() {
        return (RootCommand) spec.root().userObject();
    }

    final Console console() {
        return root().console;
    }

    /** Cancelled by Ctrl-C. */
    final Cancellation cancellation() {
        return console().cancellation();
    }

    final Weft open() {
        return Weft.open(root().existingWorkspace());
    }

    /** The failure that ends with exit status 2. */
    final ParameterException wrongUsage(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }
}
