package dev.weft.mediator.federation;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.planner.TableStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** What the planner may go by for a table: the store's own figures, which are the fresher, and its profile. */
final class Statistics {
    /** Past this many rows a store counts values in a sample, and finds too few. */
    private static final double SAMPLED_FROM = 1_000_000;

    /** A table of so few rows is fetched sooner than the index is opened. */
    private static final double SMALL = 1000;

    private final Catalog catalog;
    private final Function<TableName, Optional<TableProfile>> profiles;
    private final Map<TableName, TableStatistics> known = new HashMap<>();

    Statistics(Catalog catalog, Function<TableName, Optional<TableProfile>> profiles) {
        this.catalog = catalog;
        this.profiles = profiles;
    }

    TableStatistics of(TableSchema table) {
        return known.computeIfAbsent(table.name(), name -> gather(table));
    }

    private TableStatistics gather(TableSchema table) {
        OptionalDouble rows = table.rowEstimate().stream().asDoubleStream().findFirst();
        Map<String, Double> distinct = new HashMap<>(catalog.distinctValues(table));
        double size = rows.orElse(SMALL + 1);
        boolean wanted = size > (distinct.isEmpty() ? SMALL : SAMPLED_FROM);
        Optional<TableProfile> profile = wanted ? profiles.apply(table.name()) : Optional.empty();
        if (profile.isPresent()) {
            profile.get()
                    .columns()
                    .forEach(column ->
                            distinct.merge(column.name(), Math.max(1.0, (double) column.distinct()), Math::max));
            rows = OptionalDouble.of(rows.orElse((double) profile.get().rows()));
        }
        return new TableStatistics(rows, distinct);
    }
}
