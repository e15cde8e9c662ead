package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "redundant",
        description = "List tables that are copies, subsets or complements of others.",
        footer = "%nExamples:%n  weft redundant%n  weft redundant --source files%n  weft redundant crm.customers")
final class RedundantCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Show only the groups that it is in.")
    private @Nullable String table;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "The most groups to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.REDUNDANT_GROUPS;

    @Override
    Result rows(Weft weft) {
        return weft.redundant(Optional.ofNullable(table), filters.filter(), limit, cancellation());
    }
}
