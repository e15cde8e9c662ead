package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that prints rows, in any format or to a file. */
abstract class RowsCommand extends Subcommand {
    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private @Nullable Format format;

    /** The rows to print. They are closed afterwards. */
    abstract Result rows(Weft weft);

    @Override
    public final void run() {
        try (Weft weft = open()) {
            print(rows(weft));
        }
    }

    final void print(Result result) {
        console().show(result, Objects.requireNonNullElse(format, Format.TABLE));
    }
}
