package dev.weft.mediator.view;

import com.google.common.base.Suppliers;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import dev.weft.mediator.view.delta.StoredInput;
import dev.weft.mediator.view.store.Snapshot;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A materialized view in a plan. It becomes a scan of the stored rows, and asks no source. To lineage it is its
 * definition, so that rows and scores are always of the same moment.
 */
final class StoredViewScan extends CleaningOperator implements StoredInput {
    private final String view;
    private final RelNode scan;
    private final Snapshot snapshot;
    private final Supplier<RelNode> definition;
    private final Runnable onRead;

    /** The definition is bound only if lineage asks for it, and {@code onRead} runs if the stored rows are used. */
    StoredViewScan(String view, Snapshot snapshot, RelNode scan, Supplier<RelNode> definition, Runnable onRead) {
        super(scan.getCluster(), List.of());
        this.rowType = scan.getRowType();
        this.view = view;
        this.scan = scan;
        this.snapshot = snapshot;
        this.definition = Suppliers.memoize(definition::get);
        this.onRead = onRead;
    }

    @Override
    public Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        onRead.run();
        planning.explain("The materialized view " + view + " is read from its stored rows.");
        return scan;
    }

    @Override
    public RelNode traceable() {
        return definition.get();
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return (double) snapshot.rows();
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return (double) snapshot.rows();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("view", view);
    }
}
