package dev.weft.mediator.planner;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** An aggregate as partial results over any subsets of its rows, and the way to finish it from those. */
final class TwoPhases {
    private final Aggregate original;
    private final List<RexNode> keys = new ArrayList<>();
    private final List<Partial> partials = new ArrayList<>();

    /** For each of the original's calls, where it starts among the partials or, if it is distinct, among the keys. */
    private final List<Integer> places = new ArrayList<>();

    private TwoPhases(Aggregate original) {
        this.original = original;
    }

    /** Empty unless every call is a sum, count, average, minimum or maximum. */
    static Optional<TwoPhases> of(Aggregate aggregate) {
        TwoPhases phases = new TwoPhases(aggregate);
        List<RexNode> fields = Nodes.fields(aggregate.getInput());
        aggregate.getGroupSet().forEach(key -> phases.keys.add(fields.get(key)));
        return aggregate.getGroupType() == Aggregate.Group.SIMPLE
                        && aggregate.getAggCallList().stream().allMatch(call -> phases.add(call, fields))
                ? Optional.of(phases)
                : Optional.empty();
    }

    private boolean add(AggregateCall call, List<RexNode> fields) {
        SqlKind kind = call.getAggregation().getKind();
        if (!Set.of(SqlKind.COUNT, SqlKind.SUM, SqlKind.AVG, SqlKind.MIN, SqlKind.MAX)
                        .contains(kind)
                || call.getArgList().size() > 1
                || (kind == SqlKind.AVG && !Types.of(call.getType()).isNumber())) {
            return false;
        }
        List<RexNode> arguments = call.getArgList().stream().map(fields::get).toList();
        if (call.hasFilter()) {
            RexNode counted = arguments.isEmpty() ? Literals.integer(1) : arguments.get(0);
            arguments = List.of(Expressions.call("case", fields.get(call.filterArg), counted, Literals.untypedNull()));
        }
        places.add(call.isDistinct() ? keys.size() : partials.size());
        if (call.isDistinct()) {
            keys.addAll(arguments);
        } else if (kind == SqlKind.AVG) {
            RexNode value = arguments.get(0);
            boolean real = Types.of(value.getType()).kind() == Kind.REAL;
            partials.add(new Partial(
                    SqlStdOperatorTable.SUM, List.of(real ? Expressions.cast(value, DataType.DOUBLE) : value)));
            partials.add(new Partial(SqlStdOperatorTable.COUNT, arguments));
        } else {
            partials.add(new Partial(call.getAggregation(), arguments));
        }
        return true;
    }

    /** What the rows must be grouped by, at least, over the aggregate's input. */
    List<RexNode> keys() {
        return keys;
    }

    List<Partial> partials() {
        return partials;
    }

    /** The original's rows, from rows that hold the keys and then the partial results. */
    RelNode finish(RelNode rows) {
        int groups = original.getGroupCount();
        List<AggregateCall> calls = new ArrayList<>();
        for (Partial partial : partials) {
            SqlAggFunction merge =
                    partial.function().getKind() == SqlKind.COUNT ? SqlStdOperatorTable.SUM : partial.function();
            calls.add(Nodes.call(merge, List.of(keys.size() + calls.size()), rows, groups));
        }
        List<Integer> results = new ArrayList<>();
        for (AggregateCall call : original.getAggCallList()) {
            int place = places.get(results.size());
            results.add(groups + (call.isDistinct() ? calls.size() : place));
            if (call.isDistinct()) {
                calls.add(Nodes.call(call.getAggregation(), List.of(place), rows, groups)
                        .withDistinct(true));
            }
        }
        RelNode merged = Nodes.aggregate(rows, groups, calls);
        List<RexNode> fields = Nodes.fields(merged);
        List<RexNode> outputs = new ArrayList<>(fields.subList(0, groups));
        for (AggregateCall call : original.getAggCallList()) {
            int place = results.get(outputs.size() - groups);
            RexNode value = fields.get(place);
            if (call.getAggregation().getKind() == SqlKind.COUNT) {
                value = Expressions.call("coalesce", value, Literals.integer(0));
            } else if (call.getAggregation().getKind() == SqlKind.AVG && !call.isDistinct()) {
                value = Expressions.call("/", value, fields.get(place + 1));
            }
            outputs.add(Casts.cast(value, call.getType()));
        }
        return Nodes.projectLike(original, merged, outputs);
    }
}
