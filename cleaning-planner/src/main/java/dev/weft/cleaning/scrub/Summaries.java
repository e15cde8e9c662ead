package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Joins to a table's rows what was worked out from those same rows. */
final class Summaries {
    /** A plan that is used twice is written out twice, so each rule would double those of the rules that it needs. */
    private static final int MOST_READS = 3;

    private Summaries() {}

    /** Begins a summary with some values of the rows of which a condition is true. */
    static RelBuilder of(Cells rows, RexNode where, List<RexNode> values) {
        RelBuilder b = Plans.on(
                rows.select(Stream.concat(values.stream(), Stream.of(where)).toList()));
        return b.filter(b.field(values.size())).project(b.fields().subList(0, values.size()));
    }

    /**
     * Returns the summary's other fields, which are NULL for a row that it has nothing on.
     *
     * @param summary begins with the keys, and has each once
     */
    static List<RexNode> join(Cells rows, List<RexNode> keys, RelNode summary) {
        RelBuilder b = rows.builder();
        int first = b.fields().size() + keys.size();
        b.push(reads(summary) > MOST_READS ? rows.runner().hold(summary) : summary);
        b.join(
                JoinRelType.LEFT,
                IntStream.range(0, keys.size())
                        .mapToObj(at -> call("=", keys.get(at), b.field(2, 1, at)))
                        .toList());
        return b.fields().subList(first, b.fields().size());
    }

    private static int reads(RelNode plan) {
        return SourceTable.of(plan).isPresent()
                ? 1
                : plan.getInputs().stream().mapToInt(Summaries::reads).sum();
    }
}
