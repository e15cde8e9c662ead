package dev.weft.cleaning.lineage;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What a source cell does for a value. A cell that has several parts is known by the first. */
enum CellPart {
    VALUE,
    JOIN,
    /** Also a cell that rows are grouped or ordered by, since it decides which rows count. */
    FILTER;

    static CellPart first(CellPart one, CellPart other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    /** A condition on a node's rows joins if it relates two tables, be it written in ON or in WHERE. */
    static CellPart of(RexNode condition, RelNode rows) {
        boolean joins = spans(rows, Reads.of(List.of(condition)))
                || OtherRows.subQueries(List.of(condition)).stream()
                        .anyMatch(query -> !query.getOperands().isEmpty());
        return joins ? JOIN : FILTER;
    }

    private static boolean spans(RelNode node, ImmutableBitSet columns) {
        if (node instanceof Project project) {
            return spans(
                    project.getInput(),
                    Reads.of(columns.asList().stream()
                            .map(project.getProjects()::get)
                            .toList()));
        } else if (node instanceof Join join && !columns.isEmpty()) {
            int split = Traced.width(join.getLeft());
            if (columns.length() <= split) {
                return spans(join.getLeft(), columns);
            }
            return columns.nth(0) < split || spans(join.getRight(), columns.shift(-split));
        }
        return node instanceof Filter filter && spans(filter.getInput(), columns);
    }
}
