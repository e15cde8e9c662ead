package dev.weft.cleaning.lineage;

import static dev.weft.cleaning.lineage.Traced.width;

import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;

/**
 * Traces an aggregate: each question is answered for the rows that go in, and one more aggregate call merges those
 * answers. The cells that a row is grouped by decide which result it counts towards, so they are among its conditions.
 */
final class Aggregations {
    private Aggregations() {}

    static Traced trace(Tracer tracer, Aggregate aggregate, List<AskedMeasure<Integer>> asked) {
        List<AskedMeasure<Integer>> merged = asked.stream()
                .filter(question -> question.measure() != Measure.IDENTITY)
                .map(question -> restated(aggregate, question))
                .distinct()
                .toList();
        RelNode input = tracer.answered(aggregate.getInput(), merged);
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        for (int at = 0; at < merged.size(); at++) {
            List<Integer> column = List.of(width(aggregate.getInput()) + at);
            calls.add(Plans.aggregateCall(merged.get(at).measure().merge(), column, input, aggregate.hasEmptyGroup()));
        }
        RelNode plan = aggregate.copy(
                aggregate.getTraitSet(), input, aggregate.getGroupSet(), aggregate.getGroupSets(), calls);

        List<RexNode> fields = Plans.on(plan).fields();
        List<RexNode> carried = new ArrayList<>(fields.subList(width(aggregate), fields.size()));
        List<List<Factor>> lineages = new ArrayList<>();
        for (AskedMeasure<Integer> question : asked) {
            lineages.add(
                    question.measure() == Measure.IDENTITY
                            ? Traced.carry(fields.subList(0, aggregate.getGroupCount()), carried)
                            : List.of(new Factor.Answer(merged.indexOf(restated(aggregate, question)))));
        }
        return new Traced(Traced.shaped(plan, aggregate, fields, carried), width(aggregate), lineages);
    }

    private static AskedMeasure<Integer> restated(Aggregate aggregate, AskedMeasure<Integer> question) {
        List<Integer> keys = aggregate.getGroupSet().asList();
        AskedMeasure<Integer> read = question.restated(column -> column < keys.size()
                ? List.of(keys.get(column))
                : aggregate.getAggCallList().get(column - keys.size()).getArgList());
        List<Integer> filters = question.about().keySet().stream()
                .filter(column -> column >= keys.size())
                .map(column -> aggregate.getAggCallList().get(column - keys.size()))
                .filter(AggregateCall::hasFilter)
                .map(call -> call.filterArg)
                .toList();
        return read.and(keys, CellPart.FILTER).and(filters, CellPart.FILTER);
    }
}
