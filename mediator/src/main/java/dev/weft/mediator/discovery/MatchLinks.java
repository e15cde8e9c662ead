package dev.weft.mediator.discovery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.match.Match;
import dev.weft.linkage.link.Bridge;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.path.JoinTree;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.match.MatchDeclaration;
import dev.weft.mediator.declare.match.MatchInput;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The matches between two profiled tables, as links. They are the user's word, so no profile run finds or stores them. */
public final class MatchLinks {
    private final Scope scope;
    private final GraphStore graph;
    private final Consumer<String> notes;
    private final Map<Link, Link> counted = new HashMap<>();

    public MatchLinks(Scope scope, GraphStore graph, Consumer<String> notes) {
        this.scope = scope;
        this.graph = graph;
        this.notes = notes;
    }

    /** It runs no match, so their rows are not counted. */
    public List<Link> all() {
        List<Link> links = new ArrayList<>();
        for (Definition match : scope.inForce().all(Definition.Kind.MATCH)) {
            try (PlanRunner runner = scope.runner()) {
                binder(runner)
                        .with(match, (declared, binding) -> link((MatchDeclaration) declared, binding))
                        .ifPresent(links::add);
            } catch (WeftException e) {
                e.rethrowIfStopped();
                notes.accept("The match " + match.name() + " is left out. " + e.getMessage());
            }
        }
        return links;
    }

    private QueryBinder binder(PlanRunner runner) {
        return scope.quality(graph).binder(scope.readings(), runner);
    }

    private Optional<Link> link(MatchDeclaration declared, Binding binding) {
        List<MatchInput> inputs = declared.sides().inputs(binding);
        List<TableName> tables = inputs.stream()
                .flatMap(input -> input.table(binding).stream())
                .filter(table -> graph.profile(table).isPresent())
                .distinct()
                .toList();
        if (tables.size() < 2) {
            return Optional.empty();
        }
        Match match = declared.match(binding);
        List<RowKey> keys = inputs.stream().map(input -> input.rowKey(binding)).toList();
        List<Bridge.End> ends = new ArrayList<>();
        List<String> inPairs = match.pairs().getRowType().getFieldNames();
        int first = Match.FIRST_PAIR_COLUMN;
        for (int side = 0; side < 2; side++) {
            List<String> all = binding.rows(tables.get(side)).getRowType().getFieldNames();
            RowKey key = keys.get(side);
            List<String> columns = key.isFingerprint() ? all : key.columns();
            List<String> names = inPairs.subList(first, first + all.size());
            ends.add(new Bridge.End(
                    columns,
                    key.columns().size() == 1
                            ? List.of(inPairs.get(side))
                            : columns.stream().map(all::indexOf).map(names::get).toList(),
                    key.isFingerprint()));
            first += all.size();
        }
        String name = SqlNames.identifier(binding.name());
        // Identical rows have the same partners here, and each of them once.
        String pairs = keys.stream().allMatch(key -> key.columns().size() == 1)
                ? name
                : ends.stream()
                        .flatMap(end -> end.inPairs().stream())
                        .map(SqlNames::identifier)
                        .collect(joining(", ", "(SELECT DISTINCT ", " FROM " + name + ".pairs)"));
        return Optional.of(new Link(
                LinkKind.MATCH,
                tables.get(0),
                match.decidingColumns(0),
                tables.get(1),
                match.decidingColumns(1),
                false,
                1,
                Overlap.NONE,
                "the match " + binding.name(),
                new Bridge(binding.name(), pairs, ends.get(0), ends.get(1))));
    }

    /** The tree with the rows of its matches counted, which runs them. */
    public JoinTree counted(JoinTree tree) {
        return new JoinTree(
                tree.tables(),
                tree.links().stream()
                        .map(link -> link.bridge() == null ? link : counted.computeIfAbsent(link, this::count))
                        .toList());
    }

    /** The side that has more rows in pairs is taken to refer to the other. */
    private Link count(Link link) {
        Bridge bridge = requireNonNull(link.bridge());
        String query = "SELECT count(*), count(DISTINCT left_id), count(DISTINCT right_id) FROM "
                + SqlNames.identifier(bridge.match());
        List<Long> counts;
        try (PlanRunner runner = scope.runner()) {
            counts = runner.run(binder(runner).bind(new Statement.Query(query, 0))).toList().get(0).stream()
                    .map(count -> ((Number) requireNonNull(count)).longValue())
                    .toList();
        }
        Link pointed = counts.get(2) > counts.get(1) ? link.reversed() : link;
        long rows = graph.profiled(pointed.fromTable()).rows();
        long referring = Math.max(counts.get(1), counts.get(2));
        long referred = Math.min(counts.get(1), counts.get(2));
        return pointed.with(new Overlap(Math.max(rows, referring), referring, referred, referred, counts.get(0)));
    }
}
