package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "similar",
        description = "Find tables like a table, or columns like a column.",
        footer = "%nExamples:%n  weft similar crm.customers%n  weft similar crm.customers.email --source files")
final class SimilarCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE or COLUMN", description = "As source.table or source.table.column.")
    String subject = "";

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "The most to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.MATCHES;

    @Override
    Result rows(Weft weft) {
        return weft.similar(subject, filters.filter(), limit, cancellation());
    }
}
