package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * An inner or a left join. The right side is changed first, and then the left:
 *
 * <pre>
 * change(L join R) = (old L join new R - old L join old R) + change(L) join new R
 * </pre>
 *
 * For an inner join the bracket is {@code old L join change(R)}. A left join has to look at all partners of a row to know
 * whether it is padded, so there the bracket is worked out, for the rows of L that the change of R meets.
 */
record Joining(JoinRelType type, RexNode condition, DeltaOperator left, DeltaOperator right) implements DeltaOperator {
    @Override
    public RelNode build(CircuitRun pass) {
        return join(type, left.build(pass), right.build(pass), condition);
    }

    @Override
    public Step advance(CircuitRun pass) {
        Step l = left.advance(pass);
        Step r = right.advance(pass);
        Optional<Delta> byRight = r.delta().map(change -> byRight(l.before(), r, change, pass));
        Optional<Delta> byLeft = l.delta().map(change -> byLeft(change, r.after()));
        return new Step(
                join(type, l.before(), r.before(), condition),
                join(type, l.after(), r.after(), condition),
                Delta.sum(Stream.of(byRight, byLeft)));
    }

    private Delta byRight(RelNode rows, Step side, Delta change, CircuitRun pass) {
        if (type == JoinRelType.INNER) {
            return new Delta(join(type, rows, change.weighted(), condition));
        }
        RelNode met = pass.runner().hold(join(JoinRelType.SEMI, rows, change.weighted(), condition));
        return Delta.between(join(type, met, side.before(), condition), join(type, met, side.after(), condition));
    }

    private Delta byLeft(Delta change, RelNode rows) {
        RelBuilder b = Plans.on(join(type, change.weighted(), rows, RexUtil.shift(condition, change.width(), 1)));
        List<RexNode> fields = new ArrayList<>(b.fields());
        fields.add(fields.remove(change.width()));
        return new Delta(b.project(fields).build());
    }

    private static RelNode join(JoinRelType type, RelNode left, RelNode right, RexNode condition) {
        return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
    }
}
