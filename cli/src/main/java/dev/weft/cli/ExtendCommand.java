package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "extend",
        description = "Find columns that other tables could add to a table.",
        footer = "%nExamples:%n  weft extend shop.orders%n  weft extend shop.orders --type email --format json")
final class ExtendCommand extends RowsCommand {
    @Parameters(paramLabel = "TABLE", description = "As source.table.")
    String table = "";

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "The most columns to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.EXTENSIONS;

    @Override
    Result rows(Weft weft) {
        return weft.extend(table, filters.filter(), limit, cancellation());
    }
}
