package dev.weft.mediator.semantic;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;

/**
 * Replaces each {@code SAME} and {@code MEMBER_OF} in a plan by comparisons of normal forms, which the engine joins on
 * by hashing or sorting.
 *
 * <pre>
 * Join(SAME(a.zip, b.zip))          =>   Join(zip(a.zip) = zip(b.zip))
 * Join(MEMBER_OF(a.ip, b.block))    =>   Join(ip(a.ip) &gt;= first(b.block) AND ip(a.ip) &lt;= last(b.block))
 * </pre>
 *
 * A misfit's normal form is NULL, but the call is false for it. The two differ only where a row is not simply kept or
 * dropped, as under {@code NOT}, so only there is the comparison wrapped.
 */
public final class TypedOperations {
    private final PlanRunner runner;
    private final ColumnTypes types;
    private final Set<String> notes = new LinkedHashSet<>();

    public TypedOperations(PlanRunner runner, ColumnTypes types) {
        this.runner = runner;
        this.types = types;
    }

    public ColumnTypes types() {
        return types;
    }

    /** The plan without these calls; the plan itself if it has none. */
    public RelNode rewrite(RelNode plan) {
        return rewrite(plan, List::of);
    }

    /** An expression on the rows of some plans, without these calls. */
    public RexNode rewrite(RexNode expression, List<RelNode> rows) {
        return expression.accept(new Lowering(rows, List::of));
    }

    /** What the user should know about how values were compared. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    private RelNode rewrite(RelNode original, Supplier<List<ValueOrigins>> parameters) {
        RelNode node = Plans.replaceInputs(original, input -> rewrite(input, parameters));
        Lowering lowering = new Lowering(node.getInputs(), parameters);
        if (node instanceof Filter filter) {
            RexNode condition = lowering.condition(filter.getCondition());
            return condition.equals(filter.getCondition())
                    ? node
                    : filter.copy(filter.getTraitSet(), filter.getInput(), condition);
        }
        if (node instanceof Join join) {
            RexNode condition = lowering.condition(join.getCondition());
            return condition.equals(join.getCondition())
                    ? node
                    : join.copy(
                            join.getTraitSet(), condition, join.getLeft(), join.getRight(), join.getJoinType(), false);
        }
        return node.accept(lowering);
    }

    private static boolean isTyped(RexNode node) {
        return Function.is(node, Markers.SAME) || Function.is(node, Markers.MEMBER_OF);
    }

    /** Rewrites the expressions of one node. */
    private final class Lowering extends RexShuttle {
        private final List<RelNode> inputs;
        private final Supplier<List<ValueOrigins>> parameters;

        Lowering(List<RelNode> inputs, Supplier<List<ValueOrigins>> parameters) {
            this.inputs = inputs;
            this.parameters = parameters;
        }

        /** For a condition that keeps a row only if it is true. */
        RexNode condition(RexNode condition) {
            if (isTyped(condition)) {
                return compared(typed((RexCall) condition));
            }
            if (condition instanceof RexCall logic && (logic.isA(SqlKind.AND) || logic.isA(SqlKind.OR))) {
                List<RexNode> parts =
                        logic.getOperands().stream().map(this::condition).toList();
                return parts.equals(logic.getOperands()) ? logic : call(logic.isA(SqlKind.AND) ? "and" : "or", parts);
            }
            return condition.accept(this);
        }

        @Override
        public RexNode visitCall(RexCall original) {
            if (isTyped(original)) {
                TypedCall typed = typed(original);
                RexNode missing = call(
                        "or",
                        typed.values().stream()
                                .map(value -> call("is null", value))
                                .toList());
                return call(
                        "case",
                        missing,
                        Literals.of(null, DataType.BOOLEAN),
                        call("coalesce", compared(typed), Literals.of(false, DataType.BOOLEAN)));
            }
            RexCall visited = (RexCall) super.visitCall(original);
            if (!(visited.getOperator() instanceof SubQuery query)) {
                return visited;
            }
            RelNode plan = rewrite(query.plan(), () -> ValueOrigins.given(visited, inputs, parameters.get()));
            return plan.equals(query.plan()) ? visited : SubQuery.call(query.use(), plan, visited.getOperands());
        }

        private TypedCall typed(RexCall marker) {
            return new TypedCall((RexCall) super.visitCall(marker), types.library());
        }

        private RexNode compared(TypedCall typed) {
            Supplier<Optional<SemanticType>> choice = () -> new TypeChoice(
                            runner,
                            types,
                            typed.function(),
                            typed.values().stream()
                                    .map(value -> ValueOrigins.of(value, inputs, parameters.get()))
                                    .toList())
                    .find();
            return typed.condition(choice, notes::add);
        }
    }
}
