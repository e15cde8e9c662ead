package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.data.ColumnName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** The columns that a plan uses as foreign keys, by setting them equal to the row key of a table. */
final class JoinedKeys {
    private final Scans scans;
    private final Map<ColumnName, ScanColumn> keys = new HashMap<>();

    /** A column of a table as the plan reads it. */
    record ScanColumn(RelNode scan, int at) {
        ColumnName name() {
            return Scans.column(scan, at);
        }
    }

    JoinedKeys(Scans scans, RelNode plan) {
        this.scans = scans;
        survey(plan);
    }

    /** The row key that the column is joined to. */
    Optional<ScanColumn> of(ColumnName column) {
        return Optional.ofNullable(keys.get(column));
    }

    private void survey(RelNode node) {
        if (Scans.table(node).isPresent()) {
            return;
        }
        node.getInputs().forEach(this::survey);
        RexNode condition =
                node instanceof Join join ? join.getCondition() : node instanceof Filter it ? it.getCondition() : null;
        for (RexNode each : RelOptUtil.conjunctions(condition)) {
            if (each.isA(SqlKind.EQUALS) && CellPart.of(each, node) == CellPart.JOIN) {
                List<ScanColumn> sides = ((RexCall) each)
                        .getOperands().stream()
                                .flatMap(side -> origin(node, side).stream())
                                .toList();
                if (sides.size() == 2 && isKey(sides.get(0)) != isKey(sides.get(1))) {
                    int key = isKey(sides.get(0)) ? 0 : 1;
                    keys.putIfAbsent(sides.get(1 - key).name(), sides.get(key));
                }
            }
        }
    }

    private boolean isKey(ScanColumn column) {
        ColumnName name = column.name();
        return scans.scores(name.table()).key().columns().equals(List.of(name.column()));
    }

    private static Optional<ScanColumn> origin(RelNode node, RexNode value) {
        return RexUtil.removeCast(value) instanceof RexInputRef column
                ? origin(node, column.getIndex())
                : Optional.empty();
    }

    private static Optional<ScanColumn> origin(RelNode node, int at) {
        if (Scans.table(node).isPresent()) {
            return Scans.isColumn(node, at) ? Optional.of(new ScanColumn(node, at)) : Optional.empty();
        } else if (node instanceof Project project) {
            return origin(project.getInput(), project.getProjects().get(at));
        } else if (node instanceof Join join) {
            int split = width(join.getLeft());
            return at < split ? origin(join.getLeft(), at) : origin(join.getRight(), at - split);
        }
        return node instanceof Filter filter ? origin(filter.getInput(), at) : Optional.empty();
    }
}
