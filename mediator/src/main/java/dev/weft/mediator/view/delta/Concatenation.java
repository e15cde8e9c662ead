package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.Plans;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** {@code UNION ALL}, whose change is those of its inputs together. */
record Concatenation(RelDataType type, List<DeltaOperator> inputs) implements DeltaOperator {
    @Override
    public RelNode build(CircuitRun pass) {
        return union(inputs.stream().map(input -> input.build(pass)));
    }

    @Override
    public Step advance(CircuitRun pass) {
        List<Step> steps = inputs.stream().map(input -> input.advance(pass)).toList();
        return new Step(
                union(steps.stream().map(Step::before)),
                union(steps.stream().map(Step::after)),
                Delta.sum(steps.stream()
                        .map(step -> step.delta().map(delta -> new Delta(Plans.typed(delta.weighted(), type))))));
    }

    private RelNode union(Stream<RelNode> plans) {
        return Plans.unionAll(plans.map(rows -> Plans.typed(rows, type)).toList());
    }
}
