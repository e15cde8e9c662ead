package dev.weft.mediator.planner;

import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Asks about expressions, and renumbers them. */
final class Terms {
    private Terms() {}

    /** The input fields that an expression reads. */
    static ImmutableBitSet fields(RexNode term) {
        return RelOptUtil.InputFinder.bits(term);
    }

    /** Whether it reads some fields, and all of them are in {@code from} to {@code to}, exclusive. */
    static boolean isWithin(RexNode term, int from, int to) {
        ImmutableBitSet fields = fields(term);
        return !fields.isEmpty() && fields.nextSetBit(0) >= from && fields.length() <= to;
    }

    static boolean hasParameters(RexNode term) {
        boolean[] found = {false};
        term.accept(new RexVisitorImpl<Void>(true) {
            @Override
            public Void visitDynamicParam(RexDynamicParam parameter) {
                found[0] = true;
                return super.visitDynamicParam(parameter);
            }
        });
        return found[0];
    }

    /** Whether it depends on its row alone, and is cheap and safe to compute twice. */
    static boolean isPlain(RexNode term) {
        return !(term instanceof RexCall)
                || (RexUtil.isDeterministic(term) && !RexOver.containsOver(term) && !SubQuery.occursIn(term));
    }

    /** The term with each field replaced by the expression at its place. */
    static RexNode substitute(RexNode term, List<? extends RexNode> fields) {
        return substitute(term, field -> fields.get(field.getIndex()), parameter -> parameter);
    }

    static RexNode shift(RexNode term, int by) {
        return substitute(
                term, field -> new RexInputRef(field.getIndex() + by, field.getType()), parameter -> parameter);
    }

    static RexNode substitute(
            RexNode term, Function<RexInputRef, RexNode> fields, Function<RexDynamicParam, RexNode> parameters) {
        return term.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return fields.apply(field);
            }

            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                return parameters.apply(parameter);
            }
        });
    }

    /** The term with its largest chosen parts replaced, and its remaining fields too. */
    static RexNode replaceParts(
            RexNode term, Predicate<RexNode> chosen, UnaryOperator<RexNode> part, UnaryOperator<RexNode> field) {
        if (chosen.test(term)) {
            return part.apply(term);
        }
        if (term instanceof RexCall call) {
            return call.clone(
                    call.getType(),
                    call.getOperands().stream()
                            .map(operand -> replaceParts(operand, chosen, part, field))
                            .toList());
        }
        return term instanceof RexInputRef ? field.apply(term) : term;
    }

    /** An equality of a join, with each side over the fields of its own input. */
    record Equality(RexNode left, RexNode right) {}

    static List<Equality> equalities(Join join) {
        int split = Nodes.width(join.getLeft());
        List<Equality> equalities = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
            for (int side = 0; condition.isA(SqlKind.EQUALS) && side < 2; side++) {
                RexNode left = ((RexCall) condition).getOperands().get(side);
                RexNode right = ((RexCall) condition).getOperands().get(1 - side);
                if (isWithin(left, 0, split)
                        && isWithin(right, split, Integer.MAX_VALUE)
                        && isPlain(condition)
                        && !hasParameters(condition)) {
                    equalities.add(new Equality(left, shift(right, -split)));
                }
            }
        }
        return equalities;
    }
}
