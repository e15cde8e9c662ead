package dev.weft.mediator.federation;

import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.planner.ClusterStore;
import dev.weft.mediator.planner.Nodes;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Tells the plans that a cluster may run again for each reader, in place of keeping their rows. */
final class Recomputing {
    /** A series of steps that each read the last would otherwise grow without bound. */
    private static final int MOST_NODES = 40;

    private Recomputing() {}

    /** Whether the plan gives the same rows each time, for about the cost of a scan. */
    static boolean isSafe(RelNode plan, ClusterStore cluster) {
        List<RelNode> nodes = Nodes.all(plan);
        return nodes.size() <= MOST_NODES && nodes.stream().allMatch(node -> isSafeStep(node, cluster));
    }

    private static boolean isSafeStep(RelNode node, ClusterStore cluster) {
        if (node instanceof Aggregate aggregate) {
            return aggregate.getAggCallList().stream().allMatch(Recomputing::ignoresOrder);
        }
        boolean isCheap = node instanceof Join
                ? !node.getInputs().stream().allMatch(cluster::isRead)
                : node.getInputs().isEmpty()
                        || node instanceof Project
                        || node instanceof Filter
                        || node instanceof Union;
        return isCheap
                && Nodes.expressions(node).stream()
                        .allMatch(term -> RexUtil.isDeterministic(term)
                                && !RexOver.containsOver(term)
                                && !SubQuery.occursIn(term));
    }

    private static boolean ignoresOrder(AggregateCall call) {
        return switch (call.getAggregation().getKind()) {
            case COUNT, MIN, MAX -> true;
            case SUM, SUM0 -> SqlTypeUtil.isExactNumeric(call.getType()) && !Types.isQuotient(call.getType());
            default -> false;
        };
    }
}
