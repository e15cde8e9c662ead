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
        footer = "%nExample:%n  weft links crm.customers --kind foreign-key",
        subcommands = {LinksCommand.Confirm.class, LinksCommand.Reject.class, LinksCommand.Add.class})
final class LinksCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE or COLUMN", arity = "0..1", description = "Show only its links.")
    private @Nullable String subject;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "foreign-key, inclusion, same, member-of, match, subsumes, similar-structure, similar-values"
                    + " or similar-name.")
    private @Nullable String kind;

    @Override
    Result rows(Weft weft) {
        return weft.links(Optional.ofNullable(subject), Optional.ofNullable(kind));
    }

    abstract static class Decision extends ChangeCommand {
        @Parameters(index = "0", paramLabel = "FROM", description = "The referring column, or several as TABLE.a,b.")
        String from = "";

        @Parameters(index = "1", paramLabel = "TO", description = "The key, in the same form.")
        String to = "";
    }

    @Command(
            name = "confirm",
            description = "Say that a link holds.",
            footer = "%nExample:%n  weft links confirm shop.orders.buyer crm.customers.id")
    static final class Confirm extends Decision {
        @Override
        Result change(Weft weft) {
            return weft.confirmLink(from, to, cancellation());
        }
    }

    @Command(
            name = "reject",
            description = "Say that a link is chance.",
            footer = "%nExample:%n  weft links reject shop.orders.quantity crm.regions.id")
    static final class Reject extends Decision {
        @Override
        Result change(Weft weft) {
            return weft.rejectLink(from, to, cancellation());
        }
    }

    @Command(
            name = "add",
            description = "Add a foreign key that was not found.",
            footer = "%nExample:%n  weft links add shop.lines.part,seller shop.offers.part,seller")
    static final class Add extends Decision {
        @Override
        Result change(Weft weft) {
            return weft.addLink(from, to, cancellation());
        }
    }
}
