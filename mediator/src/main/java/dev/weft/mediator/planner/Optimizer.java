package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.layer.Layered;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The order of the rewrites. None of them changes a plan's rows, or the types of its fields. */
public final class Optimizer {
    private final Estimates estimates;

    public Optimizer(Estimates estimates) {
        this.estimates = estimates;
    }

    /** Without pushdown a plan stays as it was written, but for unused fields. That is what the rewrites are tested against. */
    public RelNode optimize(RelNode plan, boolean pushdown) {
        RelNode lowered = withoutLayers(Nodes.bottomUp(plan, NearestKeyJoins::apply, true));
        return pushdown ? optimize(lowered) : new FieldTrimming(plan.getCluster()).trim(lowered);
    }

    private static RelNode withoutLayers(RelNode plan) {
        if (Nodes.all(plan).stream().noneMatch(Layered.class::isInstance)) {
            return plan;
        }
        RelNode inner = Nodes.bottomUp(plan, node -> SubQuery.replacePlans(node, Optimizer::withoutLayers), false);
        // Trimming does not go below every kind of node.
        return Nodes.bottomUp(
                new FieldTrimming(plan.getCluster()).trim(inner),
                node -> node instanceof Layered table ? table.lower(ImmutableBitSet.range(Nodes.width(table))) : node,
                false);
    }

    private RelNode optimize(RelNode plan) {
        RelNode rewritten = FilterPushdown.apply(subQueries(plan));
        rewritten = Nodes.bottomUp(rewritten, SubQueryKeys::apply, false);
        rewritten = new JoinOrdering(estimates).apply(rewritten);
        rewritten = new PartialAggregation(estimates).apply(rewritten);
        rewritten = LimitPushdown.apply(rewritten);
        return new FieldTrimming(plan.getCluster()).trim(rewritten);
    }

    /** Turns sub-queries into plain operators where that helps, and optimises the others each by itself. */
    private RelNode subQueries(RelNode plan) {
        return optimizeInner(Nodes.bottomUp(plan, LateralInlining::apply, false));
    }

    private RelNode optimizeInner(RelNode node) {
        RelNode joined = Decorrelation.apply(node);
        if (!joined.equals(node)) {
            return optimizeInner(joined);
        }
        List<RelNode> inputs =
                node.getInputs().stream().map(this::optimizeInner).toList();
        return SubQuery.replacePlans(Plans.withInputs(node, inputs), this::optimize);
    }
}
