package dev.weft.cleaning.lineage;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/** Says which columns of its input an expression is computed from, and where it asks about lineage. */
final class Reads {
    private Reads() {}

    static boolean isQuestion(RexNode node) {
        return Function.is(node, "cleanliness") || Function.is(node, "suspects");
    }

    /** The columns that the expressions read in their own row. */
    static ImmutableBitSet of(List<RexNode> expressions) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (RexNode node : expressions) {
            if (node instanceof RexInputRef column) {
                columns.set(column.getIndex());
            }
            columns.addAll(of(parts(node)));
        }
        return columns.build();
    }

    /** The different calls that the expressions make for their own row. */
    static List<RexCall> calls(List<RexNode> expressions) {
        Set<RexCall> found = new LinkedHashSet<>();
        for (RexNode node : expressions) {
            if (node instanceof RexCall call) {
                found.add(call);
            }
            found.addAll(calls(parts(node)));
        }
        return List.copyOf(found);
    }

    /**
     * The answer to a question is a fact about cells and not made of them, so what it asks about is left out. A window's value is
     * read in the rows of its frame: in the row itself are only the keys, and an offset or a default.
     */
    private static List<RexNode> parts(RexNode node) {
        if (node instanceof RexOver over) {
            return Stream.concat(
                            keys(over).stream(), over.getOperands().stream().skip(1))
                    .toList();
        }
        return node instanceof RexCall call && !isQuestion(call) && !Function.is(call, CleaningOperator.UNTRACED)
                ? call.getOperands()
                : List.of();
    }

    static List<RexNode> keys(RexOver over) {
        return Stream.concat(
                        over.getWindow().partitionKeys.stream(),
                        over.getWindow().orderKeys.stream().map(key -> key.left))
                .toList();
    }

    static Measure measure(RexCall call) {
        return Function.is(call, "suspects") ? Measure.SUSPECTS : Measure.CLEANLINESS;
    }

    /** What a call of {@code CLEANLINESS} or {@code SUSPECTS} asks, of a row of this input. */
    static AskedMeasure<RexNode> askedBy(RexCall call, RelNode input) {
        return AskedMeasure.of(
                measure(call), call.getOperands().isEmpty() ? Plans.on(input).fields() : call.getOperands());
    }

    static AskedMeasure<RexNode> inFields(AskedMeasure<Integer> question, RelNode node) {
        return question.restated(column -> List.of(RexInputRef.of(column, node.getRowType())));
    }

    /** The different calls of {@code CLEANLINESS} and {@code SUSPECTS} in a node's own expressions. */
    static List<RexCall> questions(RelNode node) {
        List<RexCall> found = new ArrayList<>();
        node.accept(collecting(found));
        return found;
    }

    /** Whether any node of a plan, or of its sub-queries, has {@link #questions}. */
    static boolean asksAnywhere(RelNode plan) {
        return !questions(plan).isEmpty() || below(plan).stream().anyMatch(Reads::asksAnywhere);
    }

    /** A node's inputs, and the plans of its sub-queries. */
    static List<RelNode> below(RelNode plan) {
        List<RelNode> below = new ArrayList<>(plan.getInputs());
        SubQuery.replacePlans(plan, inner -> {
            below.add(inner);
            return inner;
        });
        return below;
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
                if (!isQuestion(call)) {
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
                "Weft cannot trace cells through " + what + ". Ask for CLEANLINESS or SUSPECTS in a sub-query in FROM"
                        + " that comes before this step.");
    }
}
