package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Repeats a fragment's condition on a key for each aggregate that the fragment joins on that key.
 *
 * <pre>
 * a JOIN (avg(x) BY k (b)) USING (k), a.k IN (...)      a JOIN (avg(x) BY k (b), k IN (...)) USING (k), a.k IN (...)
 * </pre>
 *
 * <p>A store carries a list of keys across a join to a table, by its index, but would work out every group of an
 * aggregate. It would be wrong wherever {@link KeyRoutes} would be.
 */
final class KeysIntoAggregates {
    private final RexNode key;
    private final RexNode condition;

    private KeysIntoAggregates(RexNode key, RexNode condition) {
        this.key = key;
        this.condition = condition;
    }

    static RelNode apply(RelNode plan, RexNode key, RexNode condition) {
        return new KeysIntoAggregates(key, condition).rewrite(new ExpressionOrigin(plan, key), false);
    }

    private RelNode rewrite(ExpressionOrigin origin, boolean acrossJoin) {
        RelNode node = origin.node();
        if (acrossJoin && node instanceof Aggregate && Types.same(origin.term().getType(), key.getType())) {
            return LogicalFilter.create(node, condition.accept(new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef field) {
                    return origin.term();
                }
            }));
        }
        List<ExpressionOrigin> below = key instanceof RexInputRef ? KeyRoutes.passable(origin) : List.of();
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        if (inputs.size() == 2 && inputs.get(0).equals(inputs.get(1))) {
            return node;
        }
        // The first origin is the key's own; the others lie across a join.
        for (ExpressionOrigin next : below) {
            inputs.set(node.getInputs().indexOf(next.node()), rewrite(next, acrossJoin || !next.equals(below.get(0))));
        }
        return Plans.withInputs(node, inputs);
    }
}
