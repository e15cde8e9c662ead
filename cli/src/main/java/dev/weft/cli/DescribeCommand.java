package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "List the columns of a table or view, or all figures of one column.",
        footer = "%nExamples:%n  weft describe crm.customers%n  weft describe crm.customers.city")
final class DescribeCommand extends RowsCommand {
    @Parameters(
            paramLabel = "TABLE",
            description = "source.table, source.schema.table, a view's name, or TABLE.column.")
    String table = "";

    @Override
    Result rows(Weft weft) {
        return weft.describe(table, cancellation());
    }
}
