package dev.weft.mediator.federation;

import dev.weft.mediator.planner.Cleaning;
import dev.weft.mediator.planner.ClusterStore;
import dev.weft.mediator.planner.Cutter;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.FragmentSharing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/**
 * A plan that is ready to be cut.
 *
 * @param cleaning the operators that were lowered in it
 * @param cluster present if parts of it may go there
 */
record Optimized(RelNode plan, Estimates estimates, Cleaning cleaning, Optional<ClusterStore> cluster) {
    RelNode cut(boolean pushdown) {
        RelNode cut = Cutter.cut(plan, pushdown, estimates, cluster);
        return cleaning.foundAny() ? FragmentSharing.apply(cut) : cut;
    }

    /** Why parts of the plan are not the cluster's, once it is cut. */
    List<String> reasons() {
        return cluster.map(ClusterStore::reasons).orElse(List.of());
    }

    /** The same, with a word if none is. */
    List<String> placement() {
        List<String> notes = new ArrayList<>(reasons());
        cluster.filter(store -> !store.isRead(plan))
                .ifPresent(
                        store -> notes.add("The last step reads nothing on " + store.name() + ", so DuckDB runs it."));
        return notes;
    }
}
