package dev.weft.mediator.workflow.reuse;

import com.google.common.collect.Sets;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.ColumnPairing;
import dev.weft.mediator.sql.syntax.Lexer;
import dev.weft.mediator.sql.syntax.Token;
import dev.weft.mediator.workflow.script.Mention;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How well an earlier workflow fits a query.
 *
 * @param profiles those of the workflow's tables, by parameter
 * @param pairings for some of its parameters, the query's table that takes their place
 * @param tables the mean likeness of the query's tables to those
 * @param query the likeness of the query to the workflow's closest statement; none if only a table was named
 */
public record WorkflowFit(
        Workflow workflow,
        Map<String, TableProfile> profiles,
        Map<String, ColumnPairing> pairings,
        double tables,
        OptionalDouble query) {
    /** Tables of different kinds that both have an id and a name stay below this. */
    private static final double LEAST_LIKENESS = 0.45;

    private static final double WEIGHT_OF_QUERY = 0.3;
    private static final Set<String> IN_ANY_QUERY = Set.of("select", "from", "as", "create", "view", "by", "on");

    /**
     * The fits, if one of the query's tables is like one of the workflow's. A workflow that has that very table may
     * have a second: the steps on a similar table beside it.
     *
     * @param profileOf takes a table as SQL spells it
     */
    public static List<WorkflowFit> of(
            Workflow workflow,
            Function<String, Optional<TableProfile>> profileOf,
            List<TableProfile> wanted,
            Optional<String> query) {
        Map<String, TableProfile> profiles = new LinkedHashMap<>();
        workflow.tables()
                .forEach(name ->
                        profileOf.apply(workflow.parameters().table(name)).ifPresent(it -> profiles.put(name, it)));
        List<Map.Entry<String, ColumnPairing>> candidates = new ArrayList<>();
        profiles.forEach((name, from) ->
                wanted.forEach(to -> candidates.add(Map.entry(name, ColumnPairing.of(from, to)))));
        candidates.sort(Comparator.comparingDouble(it -> -it.getValue().score()));
        Map<String, ColumnPairing> best = pair(candidates);
        Map<String, ColumnPairing> moved = pair(
                candidates.stream().filter(it -> !it.getValue().isOfOneTable()).toList());
        return (best.keySet().containsAll(moved.keySet()) ? Stream.of(best) : Stream.of(best, moved))
                .filter(pairings -> !pairings.isEmpty())
                .map(pairings -> new WorkflowFit(
                        workflow,
                        profiles,
                        pairings,
                        pairings.values().stream()
                                        .mapToDouble(ColumnPairing::score)
                                        .sum()
                                / wanted.size(),
                        query.stream()
                                .mapToDouble(sql -> likeness(sql, workflow, pairings))
                                .findFirst()))
                .toList();
    }

    private static Map<String, ColumnPairing> pair(List<Map.Entry<String, ColumnPairing>> candidates) {
        Map<String, ColumnPairing> pairings = new LinkedHashMap<>();
        for (var candidate : candidates) {
            ColumnPairing pairing = candidate.getValue();
            if (pairing.score() >= LEAST_LIKENESS
                    && pairings.values().stream()
                            .noneMatch(it -> it.to().name().equals(pairing.to().name()))) {
                pairings.putIfAbsent(candidate.getKey(), pairing);
            }
        }
        return pairings;
    }

    /** Dice's coefficient of the keywords, functions and columns, once the workflow's columns are mapped. */
    private static double likeness(String query, Workflow workflow, Map<String, ColumnPairing> pairings) {
        Map<String, String> columns = new HashMap<>();
        pairings.values().stream()
                .flatMap(pairing -> pairing.pairs().stream())
                .forEach(pair ->
                        columns.put(lower(pair.from().name()), lower(pair.to().name())));
        Set<String> asked = words(query, Map.of());
        return workflow.lines().stream()
                .map(line -> words(line.sql(), columns))
                .mapToDouble(
                        used -> 2.0 * Sets.intersection(asked, used).size() / Math.max(1, asked.size() + used.size()))
                .max()
                .orElse(0);
    }

    private static Set<String> words(String sql, Map<String, String> columns) {
        Set<Integer> ofTables = new HashSet<>();
        for (Mention mention : Mention.in(sql)) {
            boolean endsInColumn = mention.role() == Mention.Role.OTHER || mention.role() == Mention.Role.KEYWORD;
            mention.parts().stream()
                    .limit(mention.parts().size() - (endsInColumn ? 1 : 0))
                    .forEach(part -> ofTables.add(part.end()));
        }
        return Lexer.tokens(sql).stream()
                .filter(token -> token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME)
                .filter(token -> !ofTables.contains(token.end()) && !IN_ANY_QUERY.contains(token.key()))
                .map(token -> columns.getOrDefault(lower(token.text()), lower(token.text())))
                .collect(Collectors.toSet());
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** From 0 to 1. */
    public double score() {
        return (1 - WEIGHT_OF_QUERY) * tables + WEIGHT_OF_QUERY * query.orElse(tables);
    }

    /** As in "crm.customers as lake.clients". */
    public String mapping() {
        return pairings.values().stream()
                .map(it -> it.from().name() + " as " + it.to().name())
                .collect(Collectors.joining(", "));
    }

    public String why() {
        List<String> reasons =
                new ArrayList<>(pairings.values().stream().map(WorkflowFit::why).toList());
        query.ifPresent(alike -> reasons.add("its closest statement is " + percent(alike) + " like the query"));
        return String.join("; ", reasons);
    }

    private static String why(ColumnPairing pairing) {
        if (pairing.isOfOneTable()) {
            return "it was done on " + pairing.to().name() + " itself";
        }
        return pairing.to().name() + " is " + percent(pairing.score()) + " like "
                + pairing.from().name() + ": "
                + pairing.pairs().stream()
                        .map(pair -> pair.to().name() + " for " + pair.from().name() + " by " + pair.by())
                        .collect(Collectors.joining(", "));
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
