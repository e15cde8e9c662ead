package dev.weft.cleaning.layer;

import static dev.weft.cleaning.algebra.Scalars.isAmong;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.answer.RowChoice;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Asks about conditions on a table's rows, and restates them for stores. */
final class Conditions {
    private static final Set<String> NEVER_FAILING =
            Set.of(Comparisons.IN, "like", "ilike", "lower", "upper", "btrim", "length");
    private static final Set<SqlKind> LOGIC =
            Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT, SqlKind.IS_NULL, SqlKind.IS_NOT_NULL, SqlKind.COALESCE);

    private Conditions() {}

    static ImmutableBitSet fields(RexNode term) {
        return RelOptUtil.InputFinder.bits(term);
    }

    /** Whether it can be tested on a value that is yet to be repaired, which may be anything. */
    static boolean cannotFail(RexNode term) {
        if (!(term instanceof RexCall call) || Literals.isConstant(term)) {
            return true;
        }
        boolean isKnown = call.isA(LOGIC)
                || call.isA(SqlKind.BINARY_COMPARISON)
                || call.isA(SqlKind.SAFE_CAST)
                || (call.isA(SqlKind.CAST) && isWidening(call))
                || isUncorrelatedIn(call)
                || NEVER_FAILING.contains(call.getOperator().getName());
        return isKnown && call.getOperands().stream().allMatch(Conditions::cannotFail);
    }

    private static boolean isUncorrelatedIn(RexCall call) {
        return call.getOperands().size() == 1
                && SubQuery.of(call)
                        .filter(query -> query.use() == SubQuery.Use.IN)
                        .isPresent();
    }

    private static boolean isWidening(RexCall cast) {
        DataType to = Types.of(cast.getType());
        DataType from = Types.of(cast.getOperands().get(0).getType());
        return to.equals(DataType.TEXT)
                || (from.isInteger() && to.equals(DataType.BIGINT))
                || (from.isTemporal() && to.isTemporal());
    }

    /** Whether it compares a field with constants, and so is NULL just where the field is. */
    static boolean isStrictInOneField(RexCall call) {
        List<RexNode> operands = call.getOperands();
        return (Function.is(call, Comparisons.IN)
                        || Function.is(call, "like")
                        || (call.isA(SqlKind.COMPARISON) && operands.size() == 2))
                && operands.get(0) instanceof RexInputRef
                && operands.stream().skip(1).allMatch(operand -> Literals.valueIfConstant(operand) != null);
    }

    /** Whether a value is among a plan's, which are read now. Empty if they are too many. */
    static Optional<RexNode> among(RexNode value, RelNode values, PlanRunner runner) {
        DataType type = Types.of(values.getRowType().getFieldList().get(0).getType());
        List<List<@Nullable Object>> rows = runner.run(Plans.on(values)
                        .distinct()
                        .limit(0, RowChoice.MOST_VALUES + 1)
                        .build())
                .toList();
        if (rows.size() > RowChoice.MOST_VALUES) {
            return Optional.empty();
        }
        return Optional.of(isAmong(
                value, rows.stream().map(row -> Literals.of(row.get(0), type)).toList()));
    }

    /** The condition with the rows of each short {@code IN (SELECT ...)} written out, since a store can test a list. */
    static RexNode withLists(RexNode condition, PlanRunner runner) {
        return condition.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return SubQuery.of(call)
                        .filter(query -> isUncorrelatedIn(call))
                        .flatMap(query -> among(call.getOperands().get(0), query.plan(), runner))
                        .orElseGet(() -> super.visitCall(call));
            }
        });
    }
}
