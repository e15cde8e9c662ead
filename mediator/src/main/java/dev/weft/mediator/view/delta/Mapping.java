package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** A filter or a projection, which treats the rows of a change as it does any. */
record Mapping(RelNode node, DeltaOperator input) implements DeltaOperator {
    @Override
    public RelNode build(CircuitRun pass) {
        return over(input.build(pass));
    }

    @Override
    public Step advance(CircuitRun pass) {
        Step below = input.advance(pass);
        return new Step(over(below.before()), over(below.after()), below.delta().map(this::over));
    }

    private Delta over(Delta delta) {
        return new Delta(
                node instanceof Project
                        ? over(
                                delta.weighted(),
                                RexInputRef.of(delta.width(), delta.weighted().getRowType()))
                        : over(delta.weighted()));
    }

    private RelNode over(RelNode rows, RexNode... further) {
        if (!(node instanceof Project project)) {
            return Plans.withInputs(node, List.of(rows));
        }
        List<RexNode> fields = new ArrayList<>(project.getProjects());
        fields.addAll(List.of(further));
        return Plans.project(rows, fields);
    }
}
