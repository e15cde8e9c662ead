package dev.weft.mediator.planner;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.SourceTable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Lets a fragment take its columns from a wider one with the same rows, so that the store is asked once.
 *
 * <pre>
 * SELECT id, city FROM t WHERE ...     SELECT id, city FROM t WHERE ...
 * SELECT city FROM t WHERE ...     =&gt;  Project(city), over the same
 * </pre>
 *
 * Cleaning often reads rows twice, as to find their distinct values. Elsewhere it need not pay, since two reads of a
 * table are mostly sent different join keys, and are then both fetched.
 */
public final class FragmentSharing {
    private FragmentSharing() {}

    /** A table's rows that meet some conditions, and the columns that are taken of them, all in the table's terms. */
    private record Read(RemoteScan scan, TableName table, Set<RexNode> conditions, List<RexNode> columns) {}

    public static RelNode apply(RelNode plan) {
        Map<RelNode, RelNode> narrower = new HashMap<>();
        Collection<List<Read>> sameRows = Nodes.leaves(plan).stream()
                .flatMap(leaf -> leaf instanceof RemoteScan scan ? read(scan, scan.pushed()).stream() : Stream.empty())
                .collect(Collectors.groupingBy(read -> List.of(read.table(), read.conditions())))
                .values();
        for (List<Read> reads : sameRows) {
            Read widest = Collections.max(
                    reads, Comparator.comparingInt(read -> read.columns().size()));
            for (Read read : reads) {
                if (read.columns().size() < widest.columns().size()
                        && widest.columns().containsAll(read.columns())) {
                    RelNode copy = widest.scan().again();
                    List<RexNode> taken = read.columns().stream()
                            .map(column ->
                                    Nodes.fields(copy).get(widest.columns().indexOf(column)))
                            .toList();
                    narrower.put(read.scan(), Nodes.projectLike(read.scan(), copy, taken));
                }
            }
        }
        return Nodes.replace(plan, narrower);
    }

    private static Optional<Read> read(RemoteScan scan, RelNode node) {
        if (!(node instanceof Filter || node instanceof Project)
                || !Nodes.expressions(node).stream().allMatch(Terms::isPlain)) {
            return SourceTable.of(node)
                    .map(table -> new Read(scan, table.schema().name(), Set.of(), Nodes.fields(node)));
        }
        return read(scan, node.getInput(0)).map(below -> {
            List<RexNode> terms = Nodes.expressions(node).stream()
                    .map(term -> Terms.substitute(term, below.columns()))
                    .toList();
            return node instanceof Project
                    ? new Read(scan, below.table(), below.conditions(), terms)
                    : new Read(
                            scan,
                            below.table(),
                            Sets.union(below.conditions(), Set.copyOf(RelOptUtil.conjunctions(terms.get(0)))),
                            below.columns());
        });
    }
}
