package dev.weft.adapters.cluster;

import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.source.Fragment;
import java.util.List;
import java.util.Optional;

/** One statement for a cluster. Its request leaves out the rows that travel in it. */
public interface ClusterQuery extends Fragment {
    /** In words, how each of its parcels gets to the cluster. */
    List<String> notes();

    /** Runs it into the scratch schema, if it has one that can hold its types. The scan knows the exact number of rows. */
    Optional<LocalScan> keep();
}
