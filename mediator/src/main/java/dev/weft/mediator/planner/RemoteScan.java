package dev.weft.mediator.planner;

import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Source;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** A leaf whose rows one store gives, as its answer to a part of the plan. */
public final class RemoteScan extends AbstractRelNode {
    private final RelNode pushed;
    private final SourceTable table;
    private final Fragment fragment;

    RemoteScan(RelNode pushed, SourceTable table, Fragment fragment) {
        super(pushed.getCluster(), pushed.getCluster().traitSet());
        this.rowType = pushed.getRowType();
        this.pushed = pushed;
        this.table = table;
        this.fragment = fragment;
    }

    /** The part of the plan that the store was offered. */
    public RelNode pushed() {
        return pushed;
    }

    public Source source() {
        return table.source();
    }

    public String sourceName() {
        return table.schema().name().source();
    }

    public Fragment fragment() {
        return fragment;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("source", sourceName()).item("request", fragment.request());
    }
}
