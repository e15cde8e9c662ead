package dev.weft.adapters.sql;

import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Makes columns of what windows sort by. DuckDB refuses to sort a window by an expression that can raise an error. */
final class WindowKeys extends RexShuttle {
    private final List<RexNode> columns;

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
                        LogicalProject.create(
                                project.getInput(), List.of(), keys.columns, (List<String>) null, Set.of()),
                        outputs,
                        project.getRowType());
    }

    @Override
    protected List<RexFieldCollation> visitFieldCollations(List<RexFieldCollation> keys, boolean[] changed) {
        List<RexFieldCollation> plain = new ArrayList<>();
        for (RexFieldCollation key : keys) {
            if (key.left instanceof RexCall call) {
                plain.add(new RexFieldCollation(new RexInputRef(columns.size(), call.getType()), key.right));
                columns.add(call);
                changed[0] = true;
            } else {
                plain.add(key);
            }
        }
        return plain;
    }
}
