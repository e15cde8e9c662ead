package dev.weft.mediator.paths;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.path.JoinSize;
import dev.weft.linkage.path.JoinTree;
import dev.weft.linkage.path.Meaning;
import dev.weft.linkage.path.TreeSearch;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.discovery.MatchLinks;
import dev.weft.mediator.discovery.Scope;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.workspace.Config;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;

/** Finds the ways to join some columns, estimates each from what is stored, measures the best, and ranks them. */
final class PathChoice {
    private static final int MOST_TABLES = 16;
    private static final int SAMPLED_AT_A_GLANCE = 3;
    private static final int SAMPLED_FOR_CLEANING = 10;

    /** A path, and the other routes that mean the same. */
    record Ranked(JoinPath path, List<JoinPath> alike) {}

    private final Scope scope;
    private final Config config;
    private final GraphStore graph;
    private final PathGoal goal;
    private final Consumer<String> notes;
    private final Quality quality;
    private final PathSampling sampling;
    private final Map<TableName, TableScores> scores = new HashMap<>();

    PathChoice(Scope scope, GraphStore graph, PathGoal goal, Consumer<String> notes) {
        this.scope = scope;
        this.config = scope.workspace().config();
        this.graph = graph;
        this.goal = goal;
        this.notes = notes;
        this.quality = scope.quality(graph);
        this.sampling = new PathSampling(scope, graph, quality, goal.exact());
    }

    /**
     * The paths that are cheap enough to run, best first.
     *
     * @param unlinked hears if no foreign keys connect the tables
     */
    List<Ranked> rank(List<ColumnName> columns, Consumer<String> unlinked) {
        List<TableName> tables =
                columns.stream().map(ColumnName::table).distinct().toList();
        if (tables.isEmpty() || tables.size() > MOST_TABLES) {
            throw invalidArgument("Name the columns to join, of at most " + MOST_TABLES + " tables.");
        }
        List<JoinPath> paths = trees(tables, unlinked).stream()
                .flatMap(tree -> tree.nearRows() == 0
                        ? Stream.of(estimate(tree, false, columns))
                        : Stream.of(estimate(tree, false, columns), estimate(tree.recovering(), true, columns)))
                .toList();
        double largestTable = largestTable(columns);
        UnaryOperator<List<JoinPath>> order = some -> PathOrder.sorted(some, goal, config.pathWeights(), largestTable);
        Function<JoinPath, List<Object>> meaning = path -> List.of(Meaning.of(path.tree(), tables), path.recovers());
        Map<List<Object>, List<JoinPath>> groups = order.apply(paths).stream()
                .filter(this::isAffordable)
                .collect(Collectors.groupingBy(meaning, LinkedHashMap::new, Collectors.toList()));
        List<JoinPath> measured =
                measureBest(groups.values().stream().map(group -> group.get(0)).toList(), order);
        List<JoinPath> kept = measured.stream().filter(this::isAffordable).toList();
        noteTooDear(Stream.concat(
                        measured.stream(), paths.stream().filter(path -> !groups.containsKey(meaning.apply(path))))
                .filter(path -> !isAffordable(path))
                .collect(Collectors.toMap(meaning, JoinPath::queryCost, Math::min))
                .values());
        return kept.stream()
                .map(path -> new Ranked(path, Util.skip(requireNonNull(groups.get(meaning.apply(path))))))
                .toList();
    }

    /** The same paths and figures, in the order of another goal. */
    List<Ranked> sorted(List<Ranked> ranked, List<ColumnName> columns, PathGoal other) {
        List<JoinPath> paths = ranked.stream().map(Ranked::path).toList();
        return PathOrder.sorted(paths, other, config.pathWeights(), largestTable(columns)).stream()
                .map(path -> ranked.get(paths.indexOf(path)))
                .toList();
    }

    private double largestTable(List<ColumnName> columns) {
        return (double) columns.stream()
                .mapToLong(column -> graph.profiled(column.table()).rows())
                .max()
                .orElseThrow();
    }

    private boolean isAffordable(JoinPath path) {
        return path.queryCost() <= goal.maxQueryCost().orElse(Double.POSITIVE_INFINITY);
    }

    private void noteTooDear(Collection<Long> costs) {
        if (!costs.isEmpty()) {
            notes.accept((costs.size() == 1
                            ? "1 path is left out, since its query costs too much: "
                            : costs.size() + " paths are left out, since their queries cost too much: at least ")
                    + Collections.min(costs) + " cells. A higher --max-query-cost shows more.");
        }
    }

    /** Measuring a path may move it down and another up, so the leaders are taken in turn until all are measured. */
    private List<JoinPath> measureBest(List<JoinPath> estimated, UnaryOperator<List<JoinPath>> order) {
        int leaders = goal.exact()
                ? goal.limit()
                : Math.min(goal.limit() + 1, goal.plansCleaning() ? SAMPLED_FOR_CLEANING : SAMPLED_AT_A_GLANCE);
        List<JoinPath> paths = new ArrayList<>(order.apply(estimated));
        Set<JoinPath> done = Sets.newIdentityHashSet();
        while (goal.exact() || done.size() < 2 * leaders) {
            int next = Iterables.indexOf(Iterables.limit(paths, leaders), path -> !done.contains(path));
            if (next < 0) {
                break;
            }
            paths.set(next, measure(paths.get(next)));
            done.add(paths.get(next));
            paths = new ArrayList<>(order.apply(paths));
        }
        return paths;
    }

    private JoinPath measure(JoinPath path) {
        if (goal.exact()) {
            return sampling.run(path);
        }
        if (!sampling.couldTellMore(path)) {
            return path;
        }
        try {
            return sampling.remembered(path)
                    .orElseGet(() -> goal.plansCleaning() || sampling.isQuick(path) ? sampling.sample(path) : path);
        } catch (WeftException e) {
            e.rethrowIfStopped();
            notes.accept("A path could not be sampled, so its figures come from the profiles. " + e.getMessage());
            return path;
        }
    }

    private List<JoinTree> trees(List<TableName> tables, Consumer<String> unlinked) {
        Map<TableName, List<Link>> typed = graph.joins().stream()
                .filter(link -> link.kind() == LinkKind.SAME)
                .collect(Collectors.groupingBy(Link::fromTable));
        MatchLinks matches = new MatchLinks(scope, graph, notes);
        List<Link> joins =
                Stream.concat(graph.joins().stream(), matches.all().stream()).toList();
        List<Link> likely = joins.stream()
                .filter(link -> link.kind() != LinkKind.INCLUSION)
                .filter(link -> Stream.of(link.fromTable(), link.toTable())
                        .flatMap(table -> typed.getOrDefault(table, List.of()).stream())
                        .noneMatch(link::isOutdoneBy))
                .toList();
        List<JoinTree> trees = new TreeSearch(likely).connect(tables);
        if (trees.isEmpty()) {
            trees = new TreeSearch(joins).connect(tables);
            unlinked.accept(
                    trees.isEmpty()
                            ? "No chain of links connects these tables. `weft links TABLE` shows the links of each,"
                                    + " and `weft match create` pairs rows that share no key."
                            : "No foreign keys connect these tables, so these paths use inclusions, which may be"
                                    + " chance. Check them with `weft links TABLE`.");
        }
        return trees.stream().map(matches::counted).toList();
    }

    private JoinPath estimate(JoinTree tree, boolean recovers, List<ColumnName> columns) {
        JoinSize size = JoinSize.of(tree, graph::profiled);
        PathCells cells =
                PathCells.of(tree, columns, table -> scores.computeIfAbsent(table, this::scoresOf), this::costOf);
        return new JoinPath(
                tree,
                recovers,
                cells,
                new JoinPath.Figures(size, PathTally.evenly(cells, size.rows()), JoinPath.Basis.PROFILE));
    }

    private double costOf(ColumnName column) {
        TableName table = column.table();
        return scope.catalog().checkCosts(config, table).of(column.column());
    }

    /** A table that has no scores yet is scored now, never taken to be clean. */
    private TableScores scoresOf(TableName table) {
        TableScores found = quality.lastScores(table)
                .filter(last -> !goal.exact() && fitsProfile(last))
                .orElseGet(() -> quality.scores(table));
        if (!fitsProfile(found)) {
            throw new WeftException(
                    ErrorCode.NOT_PROFILED,
                    "The columns of " + table + " have changed. Run `weft profile " + table.source() + "`.");
        }
        return found;
    }

    private boolean fitsProfile(TableScores table) {
        return graph.profiled(table.table()).columns().stream()
                .allMatch(column -> table.column(column.name()).isPresent());
    }
}
