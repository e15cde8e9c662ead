package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "paths",
        description = "Rank the ways to join some columns, by cleanliness and size.",
        footer = "%nExample:%n  weft paths crm.customers.name files.products.name")
final class PathsCommand extends RowsCommand {
    @Parameters(paramLabel = "COLUMN", arity = "1..*", description = "The columns, each as source.table.column.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most paths to show. Default: ${DEFAULT-VALUE}.")
    int limit = 10;

    @Override
    Result rows(Weft weft) {
        return weft.paths(columns, limit, cancellation());
    }
}
