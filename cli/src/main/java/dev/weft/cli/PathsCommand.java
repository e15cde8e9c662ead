package dev.weft.cli;

import dev.weft.mediator.PathOptions;
import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "paths",
        description = "Rank the ways to join some columns, by cleanliness, size and cost.",
        footer = "%nExample:%n  weft paths crm.customers.name files.products.name --budget 30")
final class PathsCommand extends RowsCommand {
    @Parameters(paramLabel = "COLUMN", arity = "1..*", description = "The columns, each as source.table.column.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most paths to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.PATHS;

    @Option(
            names = "--budget",
            paramLabel = "M",
            description = "Rank by the cleanliness that M checks by a person buy.")
    @Nullable
    Double budget;

    @Option(
            names = "--quality",
            paramLabel = "P",
            description = "Rank by the cost of reaching a cleanliness of P, from 0 to 1.")
    @Nullable
    Double quality;

    @Option(
            names = "--max-query-cost",
            paramLabel = "C",
            description = "Leave out the paths that read and return more than C cells.")
    @Nullable
    Double maxQueryCost;

    @Option(
            names = "--weights",
            paramLabel = "NAME=W",
            split = ",",
            description = "Rank by these weights of cleanliness, size, cost and query_cost.")
    Map<String, Double> weights = new LinkedHashMap<>();

    @Option(names = "--exact", description = "Run the paths in full, where they would be estimated.")
    boolean exact;

    @Override
    void checkUsage() {
        fromArguments(this::options);
    }

    @Override
    Result rows(Weft weft) {
        return weft.paths(columns, options(), cancellation());
    }

    private PathOptions options() {
        return new PathOptions(limit, given(budget), given(quality), given(maxQueryCost), weights, exact);
    }

    private static OptionalDouble given(@Nullable Double number) {
        return number == null ? OptionalDouble.empty() : OptionalDouble.of(number);
    }
}
