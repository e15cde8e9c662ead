package dev.weft.mediator.view.delta;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.Draft;
import dev.weft.mediator.view.store.Snapshot;
import dev.weft.mediator.view.store.Upkeep;
import dev.weft.mediator.view.store.ViewStore;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * One refresh of a materialized view. It waits for any other of the same view. If it fails, the view stays as it was.
 *
 * @param plan the view's query as it would be run, whose other materialized views are {@link StoredInput}s
 * @param builtFrom the caller's record of the inputs, taken before any was read, for {@link Snapshot#builtFrom}
 */
public record Refresh(ViewStore store, PlanRunner runner, RelNode plan, String builtFrom, Cancellation cancellation) {

    /**
     * Does the least work.
     *
     * @param changes given the snapshot that is being replaced, says how each table has changed since. That may be a later
     *     one than the caller has seen.
     */
    public Outcome run(Function<Snapshot, Function<TableName, InputChange>> changes) {
        try (Draft draft = store.edit(runner, cancellation)) {
            Optional<Snapshot> present = draft.present();
            if (present.isEmpty()) {
                return rebuild(draft, "it had no stored rows");
            } else if (!draft.isIntact()) {
                return rebuild(draft, "a stored file was damaged or missing");
            }
            try {
                return Circuit.of(plan).advance(draft, runner, changes.apply(present.get()), builtFrom);
            } catch (MustRebuild e) {
                return rebuild(draft, e.why());
            } catch (WeftException e) {
                // Changes pair new rows with old ones, and an expression may fail on a pair that never existed.
                return rebuild(draft, failedOnValue(e));
            }
        }
    }

    /** Computes all rows anew. */
    public Outcome rebuild(String why) {
        try (Draft draft = store.edit(runner, cancellation)) {
            return rebuild(draft, why);
        }
    }

    private Outcome rebuild(Draft draft, String why) {
        try {
            Circuit.of(plan).build(draft, runner, builtFrom);
            return new Outcome.Rebuilt(why);
        } catch (MustRebuild e) {
            return storeWhole(draft, why);
        } catch (WeftException e) {
            // An input is kept whole, with rows that the query itself may never come to.
            return storeWhole(draft, failedOnValue(e));
        }
    }

    private Outcome storeWhole(Draft draft, String why) {
        Bag rows = draft.writer().write(plan);
        draft.commit(plan.getRowType(), rows, builtFrom, Upkeep.NONE);
        return new Outcome.Rebuilt(why);
    }

    private static String failedOnValue(WeftException e) {
        if (e.code() != ErrorCode.BAD_VALUE) {
            throw e;
        }
        return "one of its expressions fails on a row that is not part of the result";
    }
}
