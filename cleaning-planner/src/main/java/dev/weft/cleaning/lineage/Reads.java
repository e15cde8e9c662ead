package dev.weft.cleaning.lineage;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Plans;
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

/** Says which columns of its input an expression is computed from, and where it asks for cleanliness. */
final class Reads {
    private Reads() {}

    static boolean isCleanliness(RexNode node) {
        return Function.is(node, "cleanliness");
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
     * A cleanliness is a fact about cells and not made of them, so what it asks about is left out. A window's value is
     * read in the rows of its frame: in the row itself are only the keys, and an offset or a default.
     */
    private static List<RexNode> parts(RexNode node) {
        if (node instanceof RexOver over) {
            return Stream.concat(
                            keys(over).stream(), over.getOperands().stream().skip(1))
                    .toList();
        }
        return node instanceof RexCall call && !isCleanliness(call) ? call.getOperands() : List.of();
    }

    static List<RexNode> keys(RexOver over) {
        return Stream.concat(
                        over.getWindow().partitionKeys.stream(),
                        over.getWindow().orderKeys.stream().map(key -> key.left))
                .toList();
    }

    /** What a call of {@code CLEANLINESS} asks about, in a row of this input. */
    static List<RexNode> askedBy(RexCall cleanliness, RelNode input) {
        return cleanliness.getOperands().isEmpty() ? Plans.on(input).fields() : cleanliness.getOperands();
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
                        + " before this step.");
    }
}
