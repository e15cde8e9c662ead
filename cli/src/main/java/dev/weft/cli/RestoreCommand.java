package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a folder that has no history from a backup.",
        footer = "%nExample:%n  weft -w recovered restore ~/backups/monday.zip")
final class RestoreCommand extends ChangeCommand {
    @Parameters(paramLabel = "FILE", description = "What `weft backup` wrote.")
    Path file = Path.of("");

    @Override
    Weft open() {
        return Weft.open(root().workspaceOrNew());
    }

    @Override
    Result change(Weft weft) {
        return weft.restore(file);
    }
}
