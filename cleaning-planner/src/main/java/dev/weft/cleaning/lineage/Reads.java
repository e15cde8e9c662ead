package dev.weft.cleaning.lineage;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/** Says which columns of its input an expression is computed from, and where it asks for cleanliness. */
final class Reads {
    private Reads() {}

    static boolean isCleanliness(RexNode node) {
        return Function.is(node, "cleanliness");
    }

    /** A cleanliness is a fact about cells and not made of them, so what it asks about is left out. */
    static ImmutableBitSet of(List<RexNode> expressions) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (RexNode node : expressions) {
            if (node instanceof RexInputRef column) {
                columns.set(column.getIndex());
            } else if (node instanceof RexOver window) {
                throw untraceable(
                        "the window function " + window.getAggOperator().getName());
            } else if (node instanceof RexCall call && !isCleanliness(call)) {
                if (call.getOperator() instanceof SubQuery query && readsTable(query.plan())) {
                    throw untraceable("a sub-query in an expression, a condition or LATERAL");
                }
                columns.addAll(of(call.getOperands()));
            }
        }
        return columns.build();
    }

    /** A sub-query that reads no table, as that of an {@code UNNEST} does not, is a function of its operands. */
    private static boolean readsTable(RelNode plan) {
        List<RelNode> below = new ArrayList<>(plan.getInputs());
        SubQuery.replacePlans(plan, inner -> {
            below.add(inner);
            return inner;
        });
        return below.isEmpty() ? !(plan instanceof Values) : below.stream().anyMatch(Reads::readsTable);
    }

    /** The columns that a call of {@code CLEANLINESS} asks about, in a row of this width. */
    static ImmutableBitSet askedBy(RexCall cleanliness, int width) {
        return cleanliness.getOperands().isEmpty() ? ImmutableBitSet.range(width) : of(cleanliness.getOperands());
    }

    /** The different calls of {@code CLEANLINESS} in a node's own expressions. */
    static List<RexCall> questions(RelNode node) {
        List<RexCall> found = new ArrayList<>();
        node.accept(collecting(found));
        return found;
    }

    static boolean asks(RexNode expression) {
        List<RexCall> found = new ArrayList<>();
        expression.accept(collecting(found));
        return !found.isEmpty();
    }

    private static RexShuttle collecting(List<RexCall> found) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (!isCleanliness(call)) {
                    return super.visitCall(call);
                }
                if (!found.contains(call)) {
                    found.add(call);
                }
                return call;
            }
        };
    }

    static WeftException untraceable(String what) {
        return new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "CLEANLINESS cannot trace cells through " + what + ". Ask for it in a sub-query in FROM that comes"
                        + " before this step, or write the step as a join or a GROUP BY.");
    }
}
