package dev.weft.adapters.plan;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/**
 * A sub-query as a function of the outer values that it uses.
 *
 * <p>Its plan is closed: where it needs the call's operand <i>n</i>, it has the dynamic parameter <i>n</i>. So a rule
 * that moves or renumbers the expression around it needs to know nothing of correlation.
 */
public final class SubQuery extends SqlFunction {
    /** What the call makes of the plan's rows. */
    public enum Use {
        /** The one value of the only row, or NULL. */
        SCALAR,
        EXISTS,
        /** Whether the last operand equals the one value of some row, with the NULLs of {@code IN}. */
        IN,
        /** The rows themselves, for a {@link Lateral}. */
        ROWS
    }

    private final Use use;
    private final RelNode plan;
    private final Supplier<Boolean> isDeterministic;

    private SubQuery(Use use, RelNode plan) {
        super(use + "#" + plan.getId(), SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.use = use;
        this.plan = plan;
        this.isDeterministic = Suppliers.memoize(() -> isDeterministic(plan));
    }

    public static RexCall call(Use use, RelNode plan, List<RexNode> operands) {
        RelDataType type = use == Use.SCALAR
                ? Types.nullable(plan.getRowType().getFieldList().get(0).getType())
                : Types.toCalcite(DataType.BOOLEAN);
        return (RexCall) Literals.REX.makeCall(type, new SubQuery(use, plan), operands);
    }

    /** The sub-query that an expression calls, if it is such a call. */
    public static Optional<SubQuery> of(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof SubQuery query
                ? Optional.of(query)
                : Optional.empty();
    }

    /** Whether there is a sub-query anywhere in the expression. */
    public static boolean occursIn(RexNode node) {
        if (node instanceof RexOver over
                && (over.getWindow().partitionKeys.stream().anyMatch(SubQuery::occursIn)
                        || over.getWindow().orderKeys.stream().anyMatch(key -> occursIn(key.left)))) {
            return true;
        }
        return of(node).isPresent()
                || (node instanceof RexCall call && call.getOperands().stream().anyMatch(SubQuery::occursIn));
    }

    /** The node with the plan of each sub-query in its own expressions replaced. */
    public static RelNode replacePlans(RelNode node, UnaryOperator<RelNode> replace) {
        return replacePlansByUse(node, (use, plan) -> replace.apply(plan));
    }

    public static RelNode replacePlansByUse(RelNode node, BiFunction<Use, RelNode, RelNode> replace) {
        return node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall original) {
                RexCall call = (RexCall) super.visitCall(original);
                if (!(call.getOperator() instanceof SubQuery query)) {
                    return call;
                }
                RelNode plan = replace.apply(query.use, query.plan);
                return plan.equals(query.plan) ? call : call(query.use, plan, call.getOperands());
            }
        });
    }

    /** Whether nothing in a plan is random, in its sub-queries either. */
    public static boolean isDeterministic(RelNode plan) {
        List<RexCall> random = new ArrayList<>();
        plan.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (!call.getOperator().isDeterministic()) {
                    random.add(call);
                }
                return super.visitCall(call);
            }
        });
        return random.isEmpty() && plan.getInputs().stream().allMatch(SubQuery::isDeterministic);
    }

    /** So whatever will not move or repeat a random expression also sees one inside a sub-query. */
    @Override
    public boolean isDeterministic() {
        return isDeterministic.get();
    }

    public Use use() {
        return use;
    }

    public RelNode plan() {
        return plan;
    }
}
