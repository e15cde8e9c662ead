package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rules",
        description = "List the rules in force, or what breaks them.",
        footer = "%nExample:%n  weft rules crm.customers --violations",
        subcommands = RulesCommand.Suggest.class)
final class RulesCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Show only its rules.")
    private @Nullable String table;

    @Option(names = "--violations", description = "List the cells that break the rules, and what becomes of each.")
    private boolean violations;

    @Override
    Result rows(Weft weft) {
        Optional<String> chosen = Optional.ofNullable(table);
        return violations ? weft.violations(chosen, cancellation()) : weft.rules(chosen, cancellation());
    }

    @Command(
            name = "suggest",
            description = "Propose rules that a table nearly keeps, ready to run.",
            footer = "%nExample:%n  weft rules suggest crm.customers")
    static final class Suggest extends RowsCommand {
        @Parameters(paramLabel = "TABLE", description = "The table to propose rules for.")
        private String table = "";

        @Override
        Result rows(Weft weft) {
            return weft.suggestRules(table, cancellation());
        }
    }
}
