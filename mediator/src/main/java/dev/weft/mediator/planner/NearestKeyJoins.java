package dev.weft.mediator.planner;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.linkage.near.NearestKey;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Replaces each {@code NEAREST_KEY} by a join to the table of distinct values and their keys.
 *
 * <pre>
 * Project(NEAREST_KEY(a.x, keys))   =&gt;   Project(m.key), over a LEFT JOIN nearest(DISTINCT a.x, keys) m ON m.value = a.x
 * </pre>
 *
 * <p>The values are taken from as near their table as they are known. More than the rows need do no harm.
 */
final class NearestKeyJoins {
    private NearestKeyJoins() {}

    static RelNode apply(RelNode node) {
        return Nodes.expressions(node).stream()
                .flatMap(NearestKeyJoins::calls)
                .findFirst()
                .map(call -> apply(joined(node, call)))
                .orElse(node);
    }

    /** The innermost first. */
    private static Stream<RexCall> calls(RexNode term) {
        List<RexCall> found = new ArrayList<>();
        term.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                RexNode visited = super.visitCall(call);
                if (Function.is(call, Markers.NEAREST_KEY)) {
                    found.add(call);
                }
                return visited;
            }
        });
        return found.stream();
    }

    private static RelNode joined(RelNode node, RexCall call) {
        RexNode value = call.getOperands().get(0);
        int split = Nodes.width(node.getInput(0));
        boolean onRight = node instanceof Join && Terms.isWithin(value, split, Integer.MAX_VALUE);
        if (node instanceof Lateral
                || !Terms.isPlain(value)
                || (!onRight && Terms.fields(value).length() > split)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "NEAREST_KEY cannot take its text from both sides of a join, a sub-query or a window, or be an argument in FROM. Compute the text in WITH first.");
        }
        RelNode input = node.getInput(onRight ? 1 : 0);
        RelNode widened = withKey(input, onRight ? Terms.shift(value, -split) : value, call);
        int at = Nodes.width(input) + (onRight ? split : 0);
        RexShuttle replace = new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall other) {
                return other.equals(call) ? new RexInputRef(at, call.getType()) : super.visitCall(other);
            }

            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return field.getIndex() < at ? field : Terms.shift(field, 1);
            }
        };
        List<RexNode> terms = replace.apply(Nodes.expressions(node));
        if (node instanceof Project) {
            return Nodes.projectLike(node, widened, terms);
        }
        RelNode rows = node instanceof Join join
                ? Nodes.join(
                        onRight ? join.getLeft() : widened,
                        onRight ? widened : join.getRight(),
                        join.getJoinType(),
                        terms)
                : Nodes.filter(widened, terms);
        return Nodes.projectLike(node, apply(rows), replace.apply(Nodes.fields(node)));
    }

    private static RelNode withKey(RelNode input, RexNode value, RexCall call) {
        RelNode keys = SubQuery.of(call.getOperands().get(1)).orElseThrow().plan();
        ExpressionOrigin source = ExpressionOrigin.lowest(input, value);
        RelNode values = Nodes.aggregate(Plans.project(source.node(), List.of(source.term())), 1, List.of());
        RelNode nearest = NearestKey.forEach(values, keys);
        List<RexNode> found = Nodes.fields(nearest).stream()
                .map(field -> Terms.shift(field, Nodes.width(input)))
                .toList();
        RelNode both =
                Nodes.join(input, nearest, JoinRelType.LEFT, List.of(Expressions.call("=", value, found.get(0))));
        return Plans.project(
                both,
                Stream.concat(Nodes.fields(input).stream(), Stream.of(found.get(1)))
                        .toList());
    }
}
