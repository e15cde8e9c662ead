package dev.weft.mediator.view.delta;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.Draft;
import dev.weft.mediator.view.store.Snapshot;
import dev.weft.mediator.view.store.Upkeep;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * A view's plan as operators.
 *
 * @param keepers those that keep rows, in the order of {@link Upkeep#kept}
 * @param digest differs for any plan that could give other rows from the same inputs
 */
record Circuit(RelDataType type, DeltaOperator root, List<DeltaOperator> keepers, String digest) {
    /** So few changed rows are never a reason to rebuild. */
    private static final long FEW = 100;

    /** Throws {@link MustRebuild} for a plan that has no such form. */
    static Circuit of(RelNode plan) {
        return new Wiring().circuit(plan);
    }

    void build(Draft draft, PlanRunner runner, String builtFrom) {
        CircuitRun pass = new CircuitRun(runner, draft.writer());
        RelNode rows = root.build(pass);
        Bag result = root instanceof KeptInput
                ? pass.kept(root).rows()
                : draft.writer().write(rows);
        draft.commit(type, result, builtFrom, new Upkeep(digest, pass.kept(keepers)));
    }

    Outcome advance(Draft draft, PlanRunner runner, Function<TableName, InputChange> changes, String builtFrom) {
        Snapshot present = draft.present().orElseThrow();
        if (!present.upkeep().plan().equals(digest)) {
            throw new MustRebuild(howPlanDiffers(present));
        }
        CircuitRun pass = new CircuitRun(runner, draft.writer());
        for (int at = 0; at < keepers.size(); at++) {
            pass.keep(keepers.get(at), present.upkeep().kept().get(at));
        }
        long inputRows = compareInputs(pass, changes);
        Optional<Delta> delta = root.advance(pass).delta();
        Optional<Patch> patch;
        Bag result = present.bag();
        if (root instanceof KeptInput) {
            // The rows that it keeps are the result.
            patch = pass.patch(root);
            result = pass.kept(root).rows();
        } else {
            patch = delta.flatMap(some -> Patch.of(some, runner));
            if (patch.isPresent()) {
                refuseMost(
                        patch.get().size(),
                        Math.max(inputRows, present.rows() + patch.get().growth() / 2),
                        "its rows");
                result = patch.get().applyToResult(result, type, draft.writer(), runner);
            }
        }
        draft.commit(type, result, builtFrom, new Upkeep(digest, pass.kept(keepers)));
        return patch.<Outcome>map(some -> new Outcome.Changed(some.added(), some.removed()))
                .orElseGet(Outcome.Unchanged::new);
    }

    private String howPlanDiffers(Snapshot present) {
        if (present.upkeep().equals(Upkeep.NONE)) {
            return "its inputs were not kept when it was built";
        }
        List<Field> before = present.fields();
        for (Field now : Types.fields(type)) {
            if (!before.contains(now)
                    && before.stream().anyMatch(then -> then.name().equals(now.name()))) {
                return "its column " + now.name() + " now has the type " + now.type();
            }
        }
        return "that changed its plan";
    }

    /** Returns the number of their rows, halfway between then and now. */
    private long compareInputs(CircuitRun pass, Function<TableName, InputChange> changes) {
        long rows = 0;
        long changed = 0;
        for (DeltaOperator keeper : keepers) {
            if (keeper instanceof KeptInput input) {
                Optional<Patch> patch = input.compare(pass, changes);
                rows += pass.kept(input).rows().rows()
                        + patch.map(Patch::growth).orElse(0L) / 2;
                changed += patch.map(Patch::size).orElse(0L);
            }
        }
        refuseMost(changed, rows, "the rows that it reads");
        return rows;
    }

    /** A row that changes is one that goes and one that comes. */
    private static void refuseMost(long comeAndGone, long rows, String which) {
        if (comeAndGone > Math.max(FEW, rows)) {
            throw new MustRebuild("most of " + which + " have changed");
        }
    }
}
