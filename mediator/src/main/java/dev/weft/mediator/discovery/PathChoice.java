package dev.weft.mediator.discovery;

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
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.quality.Quality;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the ways to join some columns, estimates each from what is stored, and ranks them. */
final class PathChoice {
    private static final int MOST_TABLES = 16;
    private static final double SLIGHT_FAN_OUT = 0.1;

    private final Scope scope;
    private final GraphStore graph;
    private final Consumer<String> notes;
    private final Map<TableName, TableScores> scores = new HashMap<>();

    PathChoice(Scope scope, GraphStore graph, Consumer<String> notes) {
        this.scope = scope;
        this.graph = graph;
        this.notes = notes;
    }

    static TableProfile profile(GraphStore graph, TableName table) {
        return graph.profile(table).orElseThrow().profile();
    }

    /** The paths, best first, in groups that mean the same. */
    List<List<JoinPath>> rank(List<ColumnName> columns) {
        List<TableName> tables =
                columns.stream().map(ColumnName::table).distinct().toList();
        if (tables.isEmpty() || tables.size() > MOST_TABLES) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT, "Name the columns to join, of at most " + MOST_TABLES + " tables.");
        }
        List<JoinPath> paths = trees(tables).stream()
                .flatMap(tree -> tree.nearRows() == 0
                        ? Stream.of(estimate(tree, false, columns))
                        : Stream.of(estimate(tree, false, columns), estimate(tree.recovering(), true, columns)))
                .toList();
        double largestTable = (double) tables.stream()
                .mapToLong(table -> profile(graph, table).rows())
                .max()
                .orElseThrow();
        double largestPlainPath = paths.stream()
                .filter(path -> path.size().weightOfFanOuts() < SLIGHT_FAN_OUT)
                .mapToDouble(path -> path.size().rows())
                .max()
                .orElse(largestTable);
        double enoughRows = Math.max(1, Math.min(largestTable, largestPlainPath));
        Map<List<Object>, List<JoinPath>> groups = paths.stream()
                .sorted(Comparator.comparingDouble((JoinPath path) -> -path.merit(enoughRows))
                        .thenComparingLong(JoinPath::queryCost))
                .collect(Collectors.groupingBy(
                        path -> List.of(Meaning.of(path.tree(), tables), path.recovers()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return List.copyOf(groups.values());
    }

    private List<JoinTree> trees(List<TableName> tables) {
        Map<TableName, List<Link>> typed = graph.joins().stream()
                .filter(link -> link.kind() == LinkKind.SAME)
                .collect(Collectors.groupingBy(Link::fromTable));
        List<Link> likely = graph.joins().stream()
                .filter(link -> link.kind() != LinkKind.INCLUSION)
                .filter(link -> Stream.of(link.fromTable(), link.toTable())
                        .flatMap(table -> typed.getOrDefault(table, List.of()).stream())
                        .noneMatch(link::isOutdoneBy))
                .toList();
        List<JoinTree> trees = new TreeSearch(likely).connect(tables);
        if (trees.isEmpty()) {
            trees = new TreeSearch(graph.joins()).connect(tables);
            notes.accept(
                    trees.isEmpty()
                            ? "No chain of links connects these tables. `weft links TABLE` shows the links of each."
                            : "No foreign keys connect these tables, so these paths use inclusions, which may be"
                                    + " chance. Check them with `weft links TABLE`.");
        }
        return trees;
    }

    private JoinPath estimate(JoinTree tree, boolean recovers, List<ColumnName> columns) {
        JoinSize size = JoinSize.of(tree, table -> profile(graph, table));
        Set<ColumnName> read = new HashSet<>(columns);
        for (Link link : tree.links()) {
            link.fromColumns().forEach(column -> read.add(new ColumnName(link.fromTable(), column)));
            link.toColumns().forEach(column -> read.add(new ColumnName(link.toTable(), column)));
        }
        double cells = size.rows() * columns.size()
                + read.stream()
                        .mapToDouble(column ->
                                (double) profile(graph, column.table()).rows())
                        .sum();
        PathTrust trust = PathTrust.of(tree, columns, table -> scores.computeIfAbsent(table, this::scoresOf));
        return new JoinPath(tree, recovers, size, trust, Math.round(cells));
    }

    /** A table that has no scores yet is scored now, never taken to be clean. */
    private TableScores scoresOf(TableName table) {
        TableScores found = Quality.lastScores(scope.workspace(), table)
                .filter(this::fitsProfile)
                .orElseGet(() -> scope.quality(graph).scores(table));
        if (!fitsProfile(found)) {
            throw new WeftException(
                    ErrorCode.NOT_PROFILED,
                    "The columns of " + table + " have changed. Run `weft profile " + table.source() + "`.");
        }
        return found;
    }

    private boolean fitsProfile(TableScores table) {
        return profile(graph, table.table()).columns().stream()
                .allMatch(column -> table.column(column.name()).isPresent());
    }
}
