package dev.weft.mediator.paths;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.score.ColumnScore;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.path.JoinTree;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The columns whose cells lie behind a row of a path's result. A result cell is right if its source cell is, and so is
 * every cell that the joins compared.
 *
 * @param width the number of the result's columns
 */
record PathCells(List<Read> columns, int width) {
    /**
     * @param shown how many of the result's columns it is
     * @param dangling the references in it that find no key, and so never reach the result
     * @param cost that of checking one of its cells
     */
    record Read(
            ColumnName name, boolean isJoined, int shown, long dangling, ColumnScore score, long rows, double cost) {}

    /** The tables that the result has columns of. */
    List<TableName> shownTables() {
        return columns.stream()
                .filter(column -> column.shown() > 0)
                .map(column -> column.name().table())
                .toList();
    }

    long rows(TableName table) {
        return columns.stream()
                .filter(column -> column.name().table().equals(table))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    static PathCells of(
            JoinTree tree,
            List<ColumnName> selected,
            Function<TableName, TableScores> scores,
            ToDoubleFunction<ColumnName> costs) {
        Map<ColumnName, Long> dangling = new LinkedHashMap<>();
        for (Link link : tree.links()) {
            // The parts of a compound reference share the blame for it. A row that matches nothing is not at fault.
            long cells = link.bridge() != null
                    ? 0
                    : link.overlap().danglingRows() / link.fromColumns().size();
            link.fromColumns()
                    .forEach(name -> dangling.merge(new ColumnName(link.fromTable(), name), cells, Math::max));
            link.toColumns().forEach(name -> dangling.putIfAbsent(new ColumnName(link.toTable(), name), 0L));
        }
        Set<ColumnName> joined = Set.copyOf(dangling.keySet());
        selected.forEach(column -> dangling.putIfAbsent(column, 0L));
        return new PathCells(
                dangling.entrySet().stream()
                        .map(entry -> {
                            ColumnName name = entry.getKey();
                            TableScores table = scores.apply(name.table());
                            ColumnScore score = table.column(name.column()).orElseThrow();
                            return new Read(
                                    name,
                                    joined.contains(name),
                                    Collections.frequency(selected, name),
                                    Math.min(entry.getValue(), score.doubted()),
                                    score,
                                    Math.max(1, table.rows()),
                                    costs.applyAsDouble(name));
                        })
                        .toList(),
                selected.size());
    }

    /** The mean cleanliness of a result row whose source cells have these scores, in the order of the columns. */
    double cleanliness(double[] scores) {
        double joins = 1;
        double cells = 0;
        for (int at = 0; at < scores.length; at++) {
            Read column = columns.get(at);
            joins *= column.isJoined ? scores[at] : 1;
            cells += column.shown * (column.isJoined ? 1 : scores[at]);
        }
        return joins * cells / width;
    }

    /** What a review ranks a cell by: its chance of being wrong times the result cells that it touches, for its cost. */
    double urgency(Read column, double error, double resultRows) {
        return error * resultRows * (column.isJoined ? width : column.shown) / column.cost;
    }

    boolean doubtsAnyCell() {
        return columns.stream().anyMatch(column -> column.score.doubted() > 0);
    }

    /** The cells that the query reads from the stores. */
    long size() {
        return columns.stream().mapToLong(Read::rows).sum();
    }
}
