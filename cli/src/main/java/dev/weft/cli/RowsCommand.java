package dev.weft.cli;

import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.mediator.Workflows;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that prints rows, in any format or to a file. */
abstract class RowsCommand extends Subcommand {
    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the rows to a .csv, .json, .parquet or .xlsx file.")
    private @Nullable Path output;

    /** The rows to print. They are closed afterwards. */
    abstract Result rows(Weft weft);

    /** Throws {@link #wrongUsage} for arguments that do not fit together. */
    void checkUsage() {}

    /** Copies the file that the rows are about to replace, if it has a person's answers that would be lost. */
    Optional<Path> keepUnsaved(Weft weft, Path file) {
        return Optional.empty();
    }

    Format usualFormat() {
        return Format.TABLE;
    }

    @Override
    public void run() {
        checkUsage();
        FileFormat fileFormat = output == null ? null : fileFormat(output);
        try (Weft weft = open();
                Result result = rows(weft)) {
            if (output == null || fileFormat == null) {
                print(result);
            } else if (result.fields().isEmpty()) {
                print(result);
                console().tell("There are no rows, so " + output + " was not written.");
            } else {
                keepUnsaved(weft, output)
                        .ifPresent(copy -> console()
                                .tell(output + " may have had answers that were never saved, so it is kept as " + copy
                                        + "."));
                long count = weft.export(result, output, fileFormat, cancellation());
                result.notes().forEach(console()::tell);
                console().tell("Wrote " + count + (count == 1 ? " row to " : " rows to ") + output + ".");
            }
        }
    }

    final boolean hasFormat() {
        return format != null;
    }

    /** Prints a script in the place of rows, or writes it to the file that {@code -o} names. */
    final void writeScript(Function<Workflows, String> script) {
        if (format != null) {
            throw wrongUsage("A script has no --format");
        }
        try (Weft weft = open()) {
            Workflows workflows = weft.workflows(cancellation());
            String text = script.apply(workflows);
            if (output == null) {
                console().print(text.stripTrailing());
            } else {
                workflows.save(text, output);
                console().tell("Wrote " + output + ". `weft run " + output + "` replays it.");
            }
        }
    }

    final boolean writesFile() {
        return output != null;
    }

    final void print(Result result) {
        console().show(result, Objects.requireNonNullElse(format, usualFormat()));
    }

    /** The file's ending decides, and {@code --format} where the ending says nothing. */
    private FileFormat fileFormat(Path file) {
        return FileFormat.of(file)
                .or(() -> Optional.ofNullable(format).map(asked -> FileFormat.valueOf(asked.name())))
                .orElseThrow(
                        () -> wrongUsage("End the file's name in .csv, .json, .parquet or .xlsx, or give --format"));
    }
}
