package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "List the columns of a table or view.",
        footer = "%nExample:%n  weft describe crm.customers")
final class DescribeCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", description = "source.table, source.schema.table or a view's name.")
    String table = "";

    @Override
    Result rows(Weft weft) {
        return weft.describe(table, cancellation());
    }
}
