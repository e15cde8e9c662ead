package dev.weft.adapters.trino.sql;

import dev.weft.adapters.plan.Unnest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Refuses a statement that may be too large for a cluster with default settings, so that it goes in parts. */
final class Capacity {
    /** The default of {@code query.max-stage-count}. */
    private static final int MOST_STAGES = 150;

    /** Trino compiles an expression to one method, which has 64 KB. Some 1,500 plain operations fill that. */
    private static final int MOST_OPERATIONS = 600;

    private int stages = 1;

    void add(RelNode node) {
        stages += stagesOf(node);
        if (stages > MOST_STAGES) {
            throw TrinoSql.lacks("room for over " + MOST_STAGES + " tables, joins and aggregates in one statement");
        }
        node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (operations(call) > MOST_OPERATIONS) {
                    throw TrinoSql.lacks("room for over " + MOST_OPERATIONS + " operations in one expression");
                }
                return call;
            }
        });
    }

    private static int stagesOf(RelNode node) {
        if (node instanceof Project project) {
            return (int) Shapes.windows(project).stream()
                    .map(over -> over.getWindow().partitionKeys)
                    .distinct()
                    .count();
        }
        return node instanceof Filter || node instanceof Unnest ? 0 : 1;
    }

    private static int operations(RexNode node) {
        return node instanceof RexCall call
                ? 1 + call.getOperands().stream().mapToInt(Capacity::operations).sum()
                : 0;
    }
}
