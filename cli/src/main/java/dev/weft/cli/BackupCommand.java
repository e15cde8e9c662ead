package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy all that cannot be rebuilt into one file, while others work.",
        footer = "%nExample:%n  weft backup ~/backups/monday.zip")
final class BackupCommand extends ChangeCommand {
    @Parameters(paramLabel = "FILE", description = "A .zip; any other name gives a SQLite file.")
    Path file = Path.of("");

    @Override
    Result change(Weft weft) {
        return weft.backup(file);
    }
}
