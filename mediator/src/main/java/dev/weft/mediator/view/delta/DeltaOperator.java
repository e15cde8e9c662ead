package dev.weft.mediator.view.delta;

import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** A step of a view's plan that can tell how its rows change. All its plans have that step's fields. */
interface DeltaOperator {
    /** Keeps what it will need later, and returns a plan of its rows that reads only what is kept. */
    RelNode build(CircuitRun pass);

    /** Brings what it keeps up to date. */
    Step advance(CircuitRun pass);

    /** An operator's rows at the last refresh and now, and their difference unless it is known to be none. */
    record Step(RelNode before, RelNode after, Optional<Delta> delta) {}
}
