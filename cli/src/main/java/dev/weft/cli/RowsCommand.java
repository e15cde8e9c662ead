package dev.weft.cli;

import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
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

    /** Comes just before the rows are written to a file, which may exist. */
    void beforeWriting(Weft weft, Path file) {}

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
                beforeWriting(weft, output);
                long count = weft.export(result, output, fileFormat, cancellation());
                result.notes().forEach(console()::tell);
                console().tell("Wrote " + Format.count(count, "row") + " to " + output + ".");
            }
        }
    }

    final boolean hasFormat() {
        return format != null;
    }

    /** The file that {@code -o} names. */
    final Optional<Path> output() {
        return Optional.ofNullable(output);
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
