package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "corrections",
        description = "List the answers on cells, and whether each still applies.",
        footer = "%nExample:%n  weft corrections crm.customers")
final class CorrectionsCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Show only its answers.")
    private @Nullable String table;

    @Override
    Result rows(Weft weft) {
        return weft.corrections(Optional.ofNullable(table), cancellation());
    }
}
