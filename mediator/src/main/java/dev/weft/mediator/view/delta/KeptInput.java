package dev.weft.mediator.view.delta;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layered;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.view.store.Bag;
import dev.weft.mediator.view.store.BagReader;
import dev.weft.mediator.view.store.Snapshot;
import dev.weft.mediator.view.store.Upkeep.Kept;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;

/** A table or a materialized view, with the filters and projections that lie right over it. Its rows are kept. */
final class KeptInput implements DeltaOperator {
    private final RelNode shape;
    private final RelNode leaf;
    private final RelNode plan;
    private final Optional<CorrectedTable> table;

    /** The shape is the filters and projections, over a stand-in for the leaf. */
    KeptInput(RelNode shape, RelNode leaf) {
        this.shape = shape;
        this.leaf = leaf;
        this.plan = over(leaf);
        this.table = CorrectedTable.of(
                leaf, used(shape, ImmutableBitSet.range(shape.getRowType().getFieldCount())));
    }

    static boolean isLeaf(RelNode node) {
        return node instanceof StoredInput || Keyed.table(node).isPresent();
    }

    @Override
    public RelNode build(CircuitRun pass) {
        return keep(pass, pass.writer().write(plan));
    }

    /** Finds out how its rows have changed, reading as few as it can. */
    Optional<Patch> compare(CircuitRun pass, Function<TableName, InputChange> changes) {
        Kept kept = pass.kept(this);
        Optional<Delta> all = Optional.of(Delta.between(pass.scan(this, plan.getRowType()), plan));
        if (leaf instanceof StoredInput stored) {
            Bag seen = kept.view();
            Snapshot view = stored.snapshot();
            return pass.prepare(
                    this, seen != null && view.bag().continues(seen) ? since(seen, view, pass.runner()) : all);
        }
        InputChange change = changes.apply(Keyed.table(leaf).orElseThrow().name());

        if (change != InputChange.UNKNOWN && table.isPresent() && kept.corrected() != null) {
            return pass.prepare(this, table.get().since(kept.corrected(), pass.runner(), this::over));
        }
        // Suggested repairs follow the scores, which change with much else.
        boolean isRepaired = leaf instanceof Layered layered && layered.isRepaired();
        return pass.prepare(this, change == InputChange.NONE && !isRepaired ? Optional.empty() : all);
    }

    private Optional<Delta> since(Bag seen, Snapshot view, PlanRunner runner) {
        BagReader reader = view.reader(runner);
        return Optional.of(view.bag())
                .filter(now -> !now.equals(seen))
                .map(now -> Delta.between(
                        over(reader.removed(now, seen, view.rowType())),
                        over(reader.added(now, seen, view.rowType()))));
    }

    @Override
    public Step advance(CircuitRun pass) {
        RelNode before = pass.scan(this, plan.getRowType());
        RelNode after = keep(pass, pass.apply(this, plan.getRowType()));
        return new Step(before, after, pass.patch(this).map(Patch::delta));
    }

    private RelNode keep(CircuitRun pass, Bag rows) {
        pass.keep(
                this,
                new Kept(
                        rows,
                        table.map(CorrectedTable::corrected).orElse(null),
                        leaf instanceof StoredInput stored ? stored.snapshot().bag() : null));
        return pass.scan(this, plan.getRowType());
    }

    /** The filters and projections over the leaf, or over some rows like its own. */
    private RelNode over(RelNode rows) {
        return over(shape, rows);
    }

    private static RelNode over(RelNode node, RelNode rows) {
        return node.getInputs().isEmpty() ? rows : Plans.withInputs(node, List.of(over(node.getInput(0), rows)));
    }

    /** The leaf's fields that are read, where these of the node's are. */
    private static ImmutableBitSet used(RelNode node, ImmutableBitSet above) {
        if (node.getInputs().isEmpty()) {
            return above;
        }
        ImmutableBitSet own = RelOptUtil.InputFinder.bits(Nodes.expressions(node), null);
        return used(node.getInput(0), node instanceof Project ? own : own.union(above));
    }
}
