package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "errors",
        description = "List the cells of a table that are more likely wrong than right, with the evidence.",
        footer = "%nExample:%n  weft errors crm.customers --limit 20")
final class ErrorsCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", description = "As source.table or source.schema.table.")
    private String table = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "Show only the N likeliest errors.")
    private int limit = Integer.MAX_VALUE;

    @Override
    Result rows(Weft weft) {
        return weft.errors(table, limit, cancellation());
    }
}
