package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "links",
        description = "List the foreign keys and other links between tables.",
        footer = "%nExample:%n  weft links crm.customers --kind foreign-key")
final class LinksCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE or COLUMN", arity = "0..1", description = "Show only its links.")
    private @Nullable String subject;

    @Option(names = "--kind", paramLabel = "KIND", description = "foreign-key, same, member-of or inclusion.")
    private @Nullable String kind;

    @Override
    Result rows(Weft weft) {
        return weft.links(Optional.ofNullable(subject), Optional.ofNullable(kind));
    }
}
