package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Joins to a table's rows what was worked out from those same rows. */
final class Summaries {
    /** A plan that is used twice is written out twice, so each rule would double that of the rules before it. */
    private static final int LARGEST_PLAN = 60;

    private Summaries() {}

    /**
     * Returns the summary's other fields, which are NULL for a row that it has nothing on.
     *
     * @param summary begins with the keys, and has each once
     */
    static List<RexNode> join(Cells rows, List<RexNode> keys, RelNode summary) {
        RelBuilder b = rows.builder();
        int first = b.fields().size() + keys.size();
        b.push(size(summary) > LARGEST_PLAN ? rows.runner().hold(summary) : summary);
        b.join(
                JoinRelType.LEFT,
                IntStream.range(0, keys.size())
                        .mapToObj(at -> call("=", keys.get(at), b.field(2, 1, at)))
                        .toList());
        return b.fields().subList(first, b.fields().size());
    }

    private static int size(RelNode plan) {
        return 1 + plan.getInputs().stream().mapToInt(Summaries::size).sum();
    }
}
