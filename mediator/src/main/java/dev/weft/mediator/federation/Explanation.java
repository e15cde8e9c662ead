package dev.weft.mediator.federation;

import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The text of {@code EXPLAIN}. */
record Explanation(RelNode plan) {
    String text() {
        StringBuilder text = new StringBuilder();
        List<RelNode> fragments = new ArrayList<>();
        RelNode rest = Nodes.replaceLeaves(plan, leaf -> {
            if (!(leaf instanceof RemoteScan scan)) {
                return leaf;
            }
            fragments.add(scan);
            text.append("Fragment " + fragments.size() + ", sent to " + scan.sourceName() + ":\n")
                    .append(scan.fragment().request().indent(2));
            return new LocalScan(
                    leaf.getCluster(), leaf.getRowType(), new LocalScan.Held("fragment" + fragments.size()), 1);
        });
        return text + "The rest, run by DuckDB:\n"
                + EngineJob.sql(rest).indent(2).stripTrailing();
    }
}
