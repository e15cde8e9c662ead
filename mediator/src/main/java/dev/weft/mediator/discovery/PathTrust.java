package dev.weft.mediator.discovery;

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
import java.util.function.Function;

/**
 * How far a path's result can be trusted. A result cell is right if its source cell is, and so is every cell that the
 * joins compared; columns are taken to err independently.
 *
 * @param cleanliness the mean over the result's cells
 * @param checks the number of doubted cells in the selected and the joined columns
 * @param cleanlinessAfter the cleanliness once a person has checked them all
 */
record PathTrust(double cleanliness, long checks, double cleanlinessAfter) {
    static PathTrust of(JoinTree tree, List<ColumnName> selected, Function<TableName, TableScores> scores) {
        Map<ColumnName, Double> dangling = new LinkedHashMap<>();
        for (Link link : tree.links()) {
            // The parts of a compound reference share the blame for it.
            double cells =
                    (double) link.overlap().danglingRows() / link.fromColumns().size();
            link.fromColumns()
                    .forEach(name -> dangling.merge(new ColumnName(link.fromTable(), name), cells, Math::max));
            link.toColumns().forEach(name -> dangling.putIfAbsent(new ColumnName(link.toTable(), name), 0.0));
        }
        List<ColumnName> joined = List.copyOf(dangling.keySet());
        selected.forEach(column -> dangling.putIfAbsent(column, 0.0));

        Map<ColumnName, PathTrust> columns = new LinkedHashMap<>();
        dangling.forEach((column, cells) -> columns.put(column, ofColumn(scores.apply(column.table()), column, cells)));
        return new PathTrust(
                ofResult(selected, joined, columns, PathTrust::cleanliness),
                columns.values().stream().mapToLong(PathTrust::checks).sum(),
                ofResult(selected, joined, columns, PathTrust::cleanlinessAfter));
    }

    /** Dangling cells never reach the result. They count as lost rows, so their doubt is not counted again here. */
    private static PathTrust ofColumn(TableScores table, ColumnName name, double dangling) {
        ColumnScore column = table.column(name.column()).orElseThrow();
        double rows = (double) Math.max(1, table.rows());
        double doubt = Math.max(0, rows * (column.usual() - column.cleanliness()) - dangling * column.usual());
        double now = Math.max(0, column.usual() - doubt / Math.max(1, rows - dangling));
        double after = column.usual() + (1 - column.usual()) * (double) column.doubted() / rows;
        return new PathTrust(now, column.doubted(), after);
    }

    private static double ofResult(
            List<ColumnName> selected,
            List<ColumnName> joined,
            Map<ColumnName, PathTrust> columns,
            Function<PathTrust, Double> measure) {
        double joins = 1;
        double cells = 0;
        for (Map.Entry<ColumnName, PathTrust> column : columns.entrySet()) {
            double cleanliness = measure.apply(column.getValue());
            boolean isJoined = joined.contains(column.getKey());
            joins *= isJoined ? cleanliness : 1;
            cells += Collections.frequency(selected, column.getKey()) * (isJoined ? 1 : cleanliness);
        }
        return joins * cells / selected.size();
    }
}
