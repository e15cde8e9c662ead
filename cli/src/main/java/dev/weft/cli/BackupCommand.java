package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy all that cannot be rebuilt into one file, while others work.",
        footer = "%nExample:%n  weft backup ~/backups/monday.zip")
final class BackupCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A .zip; any other name gives a SQLite file.")
    Path file = Path.of("");

    @Override
    public void run() {
        try (Weft weft = open()) {
            console().show(weft.backup(file), Format.TABLE);
        }
    }
}
