package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Say which links, rules, views, corrections and labels still fit the sources.",
        footer = "%nExample:%n  weft check crm.customers")
final class CheckCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Check only what is about it.")
    private @Nullable String table;

    @Override
    Result rows(Weft weft) {
        return weft.check(Optional.ofNullable(table), cancellation());
    }
}
