package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql2rel.RelFieldTrimmer;

/** The order of the rewrites. None of them changes a plan's rows or its fields. */
public final class Optimizer {
    private Optimizer() {}

    public static RelNode optimize(RelNode plan) {
        return trim(FilterPushdown.apply(withSubQueries(plan)));
    }

    private static RelNode withSubQueries(RelNode node) {
        return SubQuery.replacePlans(
                Plans.withInputs(
                        node,
                        node.getInputs().stream().map(Optimizer::withSubQueries).toList()),
                Optimizer::optimize);
    }

    private static RelNode trim(RelNode plan) {
        return new RelFieldTrimmer(null, Plans.builder(plan.getCluster())).trim(plan);
    }
}
