package dev.weft.cli;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.util.function.Supplier;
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

    Weft open() {
        return Weft.open(root().existingWorkspace());
    }

    /** Throws {@link #wrongUsage} for arguments that do not fit together. */
    void checkUsage() {}

    /** Makes a request of the API from arguments. What it refuses is wrong usage. */
    final <T> T fromArguments(Supplier<T> request) {
        try {
            return request.get();
        } catch (WeftException e) {
            throw wrongUsage(e.getMessage());
        }
    }

    /** The failure that ends with exit status 2. */
    final ParameterException wrongUsage(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }
}
