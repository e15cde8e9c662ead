package dev.weft.mediator.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableIntList;

/** Makes the operators that tell equal rows apart go by value, where equal values can be spelt differently. */
final class GroupingByValue {
    private static final Set<String> LISTS = Set.of("array_agg", "string_agg");

    private GroupingByValue() {}

    /** A group shows the spelling of one of its rows, except under grouping sets, where it shows the normal one. */
    static RelNode byValue(Aggregate original) {
        List<AggregateCall> calls = new ArrayList<>(original.getAggCallList().stream()
                .map(GroupingByValue::sortedIfDistinct)
                .toList());
        RelNode input = original.getInput();
        List<RexNode> values = new ArrayList<>(Plans.on(input).fields());
        List<Integer> outputs =
                new ArrayList<>(ImmutableIntList.identity(original.getRowType().getFieldCount()));
        boolean changed = false;
        for (int key : original.getGroupSet()) {
            RexNode stored = values.get(key);
            RexNode identity = Keys.identity(stored);
            if (!identity.equals(stored)) {
                changed = true;
                values.set(key, Literals.REX.makeCast(stored.getType(), identity));
                values.add(stored);
                calls.replaceAll(call -> call.getAggregation().getKind() == SqlKind.GROUPING
                        ? call
                        : call.withArgList(call.getArgList().stream()
                                .map(field -> field == key ? values.size() - 1 : field)
                                .toList()));
                if (original.getGroupType() == Aggregate.Group.SIMPLE) {
                    outputs.set(original.getGroupSet().indexOf(key), original.getGroupCount() + calls.size());
                    calls.add(AggregateCall.create(
                            SqlStdOperatorTable.MIN,
                            false,
                            false,
                            false,
                            List.of(),
                            List.of(values.size() - 1),
                            -1,
                            null,
                            RelCollations.EMPTY,
                            stored.getType(),
                            null));
                }
            }
        }
        RelNode keyed = changed ? Plans.project(input, values) : input;
        RelNode grouped =
                original.copy(original.getTraitSet(), keyed, original.getGroupSet(), original.getGroupSets(), calls);
        RelBuilder builder = Plans.on(grouped);
        return changed
                ? builder.project(builder.fields(outputs), original.getRowType().getFieldNames())
                        .build()
                : grouped;
    }

    /** PostgreSQL finds the distinct values by sorting, and people count on that order. */
    private static AggregateCall sortedIfDistinct(AggregateCall call) {
        if (call.isDistinct()
                && call.getAggregation().getKind().belongsTo(Set.of(SqlKind.SUM, SqlKind.AVG))
                && Types.of(call.getType()).equals(DataType.INTERVAL)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED, "DISTINCT in a sum or average of intervals is not supported.");
        }
        return call.isDistinct()
                        && LISTS.contains(call.getAggregation().getName())
                        && call.getCollation().getKeys().isEmpty()
                ? call.withCollation(RelCollations.of(call.getArgList().get(0)))
                : call;
    }
}
