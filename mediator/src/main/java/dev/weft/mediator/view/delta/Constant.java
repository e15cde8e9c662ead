package dev.weft.mediator.view.delta;

import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** Rows that the query itself spells out. */
record Constant(RelNode rows) implements DeltaOperator {
    @Override
    public RelNode build(CircuitRun pass) {
        return rows;
    }

    @Override
    public Step advance(CircuitRun pass) {
        return new Step(rows, rows, Optional.empty());
    }
}
