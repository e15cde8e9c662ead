package dev.weft.mediator.planner;

import dev.weft.cleaning.operator.CleaningOperator;
import org.apache.calcite.rel.RelNode;

/** The rewrites that depend on no statistics, so that the same query always comes out the same. */
public final class Narrowed {
    private Narrowed() {}

    /** The plan with conditions moved down and unused fields dropped. A {@link CleaningOperator} stays as it is. */
    public static RelNode of(RelNode plan) {
        return new FieldTrimming(plan.getCluster(), (operator, used) -> Nodes.project(operator, Nodes.fields(operator)))
                .trim(FilterPushdown.apply(plan));
    }
}
