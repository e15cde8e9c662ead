package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.RunOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Check and replay a script of `history --export` or `suggest --script`.",
        footer = "%nExample:%n  weft run clean.weft --set customers=lake.clients")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The script.")
    Path file = Path.of("");

    @Option(names = "--set", paramLabel = "NAME=TABLE", description = "Use this table for a parameter of the script.")
    Map<String, String> tables = new LinkedHashMap<>();

    @Option(names = "--resume", description = "Leave out the lines that the last run of this file did.")
    boolean resume;

    @Option(
            names = "--from",
            paramLabel = "LINE",
            converter = FromOne.class,
            description = "Begin at this line of the file.")
    private @Nullable Integer from;

    @Option(names = "--format", paramLabel = "FORMAT", description = "For rows: table (the default), csv or json.")
    Format format = Format.TABLE;

    @Override
    public void run() {
        if (resume && from != null) {
            throw wrongUsage("Give --resume or --from, not both");
        }
        RunOptions options = new RunOptions(tables, resume, from == null ? OptionalInt.empty() : OptionalInt.of(from));
        try (Weft weft = open()) {
            console()
                    .show(
                            weft.workflows(cancellation())
                                    .run(file, options, result -> console().show(result, format)),
                            format);
        }
    }
}
