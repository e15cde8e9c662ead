package dev.weft.adapters.sql;

import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Makes a column of each {@code random()} within an expression. Templates and databases repeat an operand, as in
 * {@code nullif} or {@code CASE x WHEN}, and each repeat would be another draw.
 */
final class Draws extends RexShuttle {
    private final RelNode input;
    private final List<RexNode> given;
    private final List<RexNode> columns;

    /** All calls are equal, but the repeats of one that was written are the same object. */
    private final IdentityHashMap<RexCall, RexNode> drawn = new IdentityHashMap<>();

    private Draws(RelNode input) {
        this.input = input;
        this.given = Literals.REX.identityProjects(input.getRowType());
        this.columns = new ArrayList<>(given);
    }

    static RelNode madeFirst(RelNode node) {
        if (node instanceof Project project) {
            Draws draws = new Draws(project.getInput());
            List<RexNode> terms = project.getProjects().stream()
                    .map(term -> isDraw(term) ? term : term.accept(draws))
                    .toList();
            return draws.drawn.isEmpty()
                    ? node
                    : project.copy(project.getTraitSet(), draws.rows(), terms, project.getRowType());
        } else if (node instanceof Filter filter) {
            Draws draws = new Draws(filter.getInput());
            RexNode condition = filter.getCondition().accept(draws);
            return draws.drawn.isEmpty()
                    ? node
                    : Plans.project(LogicalFilter.create(draws.rows(), condition), draws.given);
        }
        return node;
    }

    @Override
    public RexNode visitCall(RexCall call) {
        return isDraw(call) ? drawn.computeIfAbsent(call, this::column) : super.visitCall(call);
    }

    private RexNode column(RexCall draw) {
        columns.add(draw);
        return new RexInputRef(columns.size() - 1, draw.getType());
    }

    private RelNode rows() {
        return Plans.project(input, columns);
    }

    private static boolean isDraw(RexNode node) {
        return Function.is(node, "random");
    }
}
