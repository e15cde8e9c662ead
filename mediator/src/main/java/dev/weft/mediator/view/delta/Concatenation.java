package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** {@code UNION ALL}, whose change is those of its inputs together. */
record Concatenation(List<Operator> inputs) implements Operator {
    @Override
    public RelNode build(Pass pass) {
        return Plans.unionAll(inputs.stream().map(input -> input.build(pass)).toList());
    }

    @Override
    public Step advance(Pass pass) {
        List<Step> steps = inputs.stream().map(input -> input.advance(pass)).toList();
        return new Step(
                Plans.unionAll(steps.stream().map(Step::before).toList()),
                Plans.unionAll(steps.stream().map(Step::after).toList()),
                Delta.sum(steps.stream().map(Step::delta)));
    }
}
