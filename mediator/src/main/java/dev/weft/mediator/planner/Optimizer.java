package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import org.apache.calcite.rel.RelNode;

/** The order of the rewrites. None of them changes a plan's rows, or the types of its fields. */
public final class Optimizer {
    private final Estimates estimates;

    public Optimizer(Estimates estimates) {
        this.estimates = estimates;
    }

    /** Without pushdown a plan stays as it was written, but for unused fields. That is what the rewrites are tested against. */
    public RelNode optimize(RelNode plan, boolean pushdown) {
        return pushdown ? optimize(plan) : new FieldTrimming(plan.getCluster()).trim(plan);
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
        return SubQuery.replacePlans(Plans.replaceInputs(node, this::optimizeInner), this::optimize);
    }
}
