package dev.weft.adapters.sql;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;

/**
 * Makes columns of what windows partition and sort by, where DuckDB refuses an expression that can raise an error, and of
 * their arguments that hold a sub-query, which it cannot always copy.
 */
final class WindowKeys extends RexShuttle {
    private final List<RexNode> columns;
    private boolean isInWindow;

    private WindowKeys(List<RexNode> columns) {
        this.columns = new ArrayList<>(columns);
    }

    static Project computedFirst(Project project) {
        if (!project.containsOver()) {
            return project;
        }
        List<RexNode> given = Literals.REX.identityProjects(project.getInput().getRowType());
        WindowKeys keys = new WindowKeys(given);
        List<RexNode> outputs = keys.apply(project.getProjects());
        return keys.columns.size() == given.size()
                ? project
                : project.copy(
                        project.getTraitSet(),
                        Plans.project(project.getInput(), keys.columns),
                        outputs,
                        project.getRowType());
    }

    @Override
    public RexNode visitCall(RexCall call) {
        return isInWindow && SubQuery.occursIn(call) ? column(call) : super.visitCall(call);
    }

    @Override
    public RexNode visitOver(RexOver over) {
        isInWindow = true;
        RexNode visited = super.visitOver(over);
        isInWindow = false;
        return visited;
    }

    @Override
    public RexWindow visitWindow(RexWindow window) {
        return Literals.REX.makeWindow(
                window.partitionKeys.stream().map(this::column).toList(),
                window.orderKeys.stream()
                        .map(key -> new RexFieldCollation(column(key.left), key.right))
                        .collect(ImmutableList.toImmutableList()),
                window.getLowerBound(),
                window.getUpperBound(),
                window.isRows(),
                window.getExclude());
    }

    private RexNode column(RexNode key) {
        if (!(key instanceof RexCall)) {
            return key;
        }
        if (!columns.contains(key)) {
            columns.add(key);
        }
        return new RexInputRef(columns.indexOf(key), key.getType());
    }
}
