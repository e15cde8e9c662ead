package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a folder that has no history from a backup.",
        footer = "%nExample:%n  weft -w recovered restore ~/backups/monday.zip")
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "What `weft backup` wrote.")
    Path file = Path.of("");

    @Override
    public void run() {
        try (Weft weft = Weft.open(root().workspaceOrNew())) {
            console().show(weft.restore(file), Format.TABLE);
        }
    }
}
