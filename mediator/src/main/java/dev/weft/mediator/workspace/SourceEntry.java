package dev.weft.mediator.workspace;

import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.SourceConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source as {@code weft.yaml} spells it, before {@code ${ENV}} references and relative paths are resolved.
 *
 * @param password an {@code ${ENV}} reference
 * @param writable whether a write-back may change it
 * @param keys the columns that identify a row, by {@code table} or {@code schema.table}
 * @param costs those of each table that is not among the {@code tableCosts}
 * @param catalog its {@code catalog} or {@code catalog.schema} on a cluster that is the engine
 */
public record SourceEntry(
        String name,
        String location,
        @Nullable String password,
        List<String> include,
        List<String> exclude,
        boolean writable,
        Map<String, Object> options,
        Map<String, List<String>> keys,
        CheckCosts costs,
        Map<String, CheckCosts> tableCosts,
        Map<String, TableMeasures> measures,
        Optional<String> catalog) {
    /** A source with nothing set for it but what it shows. */
    SourceEntry(String name, String location, List<String> include, List<String> exclude) {
        this(
                name,
                location,
                null,
                include,
                exclude,
                false,
                Map.of(),
                Map.of(),
                CheckCosts.ONE,
                Map.of(),
                Map.of(),
                Optional.empty());
    }

    /** How a message begins that is about it. */
    String title() {
        return "The source " + name;
    }

    /** What it shows, with references resolved. */
    Selection selection() {
        return new Selection(Environment.expand(include, title()), Environment.expand(exclude, title()));
    }

    SourceEntry withDriver(List<String> jars) {
        Map<String, Object> changed = new HashMap<>(options);
        changed.put(SourceConfig.DRIVER, jars);
        return new SourceEntry(
                name,
                location,
                password,
                include,
                exclude,
                writable,
                changed,
                keys,
                costs,
                tableCosts,
                measures,
                catalog);
    }

    /** The jars of the JDBC driver that the user supplies. */
    List<String> driver() {
        Object jars = options.getOrDefault(SourceConfig.DRIVER, List.of());
        return (jars instanceof List<?> several ? several : List.of(jars))
                .stream().map(String::valueOf).toList();
    }

    SourceEntry madeWritable() {
        return new SourceEntry(
                name, location, password, include, exclude, true, options, keys, costs, tableCosts, measures, catalog);
    }
}
