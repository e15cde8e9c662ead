package dev.weft.mediator.workspace;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.linkage.similar.Likeness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The content of {@code weft.yaml} at one moment.
 *
 * @param sources in the order of the file
 * @param memoryLimit the engine's, such as {@code 2GB}
 * @param timeout how long a statement may take
 * @param changeThreshold the share of a table's rows that may be written before it is profiled again
 * @param reviewLimit the cost of new review above which a refresh offers to drop a view
 * @param roots the folders in which a source that is added through the server may lie
 */
public record Config(
        List<SourceEntry> sources,
        Optional<String> memoryLimit,
        Optional<Duration> timeout,
        TypeLibrary types,
        Likeness likeness,
        double changeThreshold,
        PathWeights pathWeights,
        double reviewLimit,
        List<String> roots,
        EngineEntry engine) {
    static final Pattern SOURCE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]{0,62}");
    static final String SOURCE_NAME_RULE =
            "A source's name starts with a letter and has at most 63 letters, digits, _ or -.";

    /** The source of this name, in any case. */
    public SourceEntry source(String name) {
        return find(name)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_SOURCE,
                        "There is no source " + Location.hidePassword(name) + "."
                                + Suggestion.didYouMean(
                                        name,
                                        sources.stream().map(SourceEntry::name).toList())
                                + " `weft sources` lists them."));
    }

    /** The key that the user set for a table, with its columns spelt as the user spelt them. */
    public Optional<List<String>> key(TableName table, String defaultSchema) {
        return setFor(source(table.source()).keys(), names(table, defaultSchema));
    }

    /** What checking a cell costs in each column of a table. */
    public CheckCosts checkCosts(TableName table, String defaultSchema) {
        SourceEntry source = source(table.source());
        return setFor(source.tableCosts(), names(table, defaultSchema)).orElse(source.costs());
    }

    public TableMeasures measures(TableName table, String defaultSchema) {
        return setFor(source(table.source()).measures(), names(table, defaultSchema))
                .orElse(TableMeasures.NONE);
    }

    /** All that is set here and decides what a table's rows and measures are. It may hold secrets, so only digest it. */
    public List<Object> reading(TableName table, String defaultSchema) {
        SourceEntry source = source(table.source());
        String user = source.title();
        Map<String, Object> options = new TreeMap<>(Environment.expandAll(source.options(), user));
        if (options.remove("tables") instanceof Map<?, ?> byTable) {
            setFor(Environment.expandAll(byTable, user), names(table, defaultSchema))
                    .ifPresent(own -> options.put("tables", own));
        }
        TableMeasures measures = measures(table, defaultSchema);
        return List.of(
                Location.parse(source.location())
                        .filledIn(text -> Environment.expand(text, user))
                        .shown(),
                options,
                key(table, defaultSchema),
                new TreeMap<>(measures.missing()),
                measures.lifetime(),
                new TreeMap<>(measures.columnLifetimes()));
    }

    private static List<String> names(TableName table, String defaultSchema) {
        return table.schema().isEmpty()
                ? List.of(table.table(), defaultSchema + "." + table.table())
                : List.of(table.schema() + "." + table.table());
    }

    /** The setting under one of these names, as it is spelt or else in another case. */
    static <T> Optional<T> setFor(Map<String, T> settings, List<String> names) {
        return settings.keySet().stream()
                .filter(names::contains)
                .findFirst()
                .or(() -> settings.keySet().stream()
                        .filter(typed -> names.stream().anyMatch(typed::equalsIgnoreCase))
                        .findFirst())
                .map(settings::get);
    }

    Config withSources(List<SourceEntry> others) {
        return new Config(
                others,
                memoryLimit,
                timeout,
                types,
                likeness,
                changeThreshold,
                pathWeights,
                reviewLimit,
                roots,
                engine);
    }

    Optional<SourceEntry> find(String name) {
        return sources.stream()
                .filter(source -> source.name().equalsIgnoreCase(name))
                .findFirst();
    }

    void checkFree(String name) {
        find(name).ifPresent(taken -> {
            throw new WeftException(
                    ErrorCode.ALREADY_EXISTS,
                    "The source " + taken.name() + " already exists. Choose another name, or run `weft remove "
                            + taken.name() + "` first.");
        });
    }
}
