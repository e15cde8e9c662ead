package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import org.apache.calcite.rel.RelNode;

/** The rewrites that depend on no statistics, so that the same query always comes out the same. */
public final class Narrowed {
    private Narrowed() {}

    /** A plan without cleaning operators, with conditions moved down and a projection of the used fields over each leaf. */
    public static RelNode of(RelNode plan) {
        RelNode projected = Nodes.bottomUp(
                FilterPushdown.apply(plan),
                node -> node.getInputs().isEmpty() ? Plans.project(node, Nodes.fields(node)) : node,
                false);
        return new FieldTrimming(plan.getCluster()).trim(projected);
    }
}
