package dev.weft.mediator.view.delta;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.BagWriter;
import dev.weft.mediator.view.store.Upkeep.Kept;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** One build or advance of a circuit: what its operators keep, and the changes that were applied to that. */
final class CircuitRun {
    private final PlanRunner runner;
    private final BagWriter writer;
    private final Map<DeltaOperator, Kept> kept = new HashMap<>();
    private final Map<DeltaOperator, Patch> patches = new HashMap<>();

    CircuitRun(PlanRunner runner, BagWriter writer) {
        this.runner = runner;
        this.writer = writer;
    }

    PlanRunner runner() {
        return runner;
    }

    BagWriter writer() {
        return writer;
    }

    Kept kept(DeltaOperator keeper) {
        return Objects.requireNonNull(kept.get(keeper));
    }

    List<Kept> kept(List<DeltaOperator> keepers) {
        return keepers.stream().map(this::kept).toList();
    }

    void keep(DeltaOperator keeper, Kept rows) {
        kept.put(keeper, rows);
    }

    RelNode scan(DeltaOperator keeper, RelDataType type) {
        return writer.reader().scan(kept(keeper).rows(), type);
    }

    /** Works out the change that {@link #apply} will make to what an operator keeps. */
    Optional<Patch> prepare(DeltaOperator keeper, Optional<Delta> delta) {
        Optional<Patch> patch = delta.flatMap(some -> Patch.of(some, runner));
        patch.ifPresent(some -> patches.put(keeper, some));
        return patch;
    }

    Optional<Patch> patch(DeltaOperator keeper) {
        return Optional.ofNullable(patches.get(keeper));
    }

    /** The rows that an operator keeps, after its prepared change. */
    Bag apply(DeltaOperator keeper, RelDataType type) {
        Bag before = kept(keeper).rows();
        return patch(keeper).map(patch -> patch.applyTo(before, type, writer)).orElse(before);
    }
}
