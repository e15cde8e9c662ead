package dev.weft.cleaning.entity.decide;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.List;

/** Which records stand for one entity. */
public final class Decision {
    private final int[] clusters;
    private final ScoredPairs pairs;
    private final List<Label> conflicts;

    Decision(int[] clusters, ScoredPairs pairs, List<Label> conflicts) {
        this.clusters = clusters;
        this.pairs = pairs;
        this.conflicts = conflicts;
    }

    /** The first record of a record's cluster. */
    public int clusterOf(int record) {
        return clusters[record];
    }

    /**
     * Every pair of every cluster, left by right for two inputs, except the {@link #conflicts}. A pair that was answered
     * yes scores 1, and one that was no candidate scores as the weakest link that made its cluster.
     */
    public ScoredPairs pairs() {
        return pairs;
    }

    /** The answers of no whose records a chain of yeses connects. They share a cluster, but are no pair. */
    public List<Label> conflicts() {
        return conflicts;
    }
}
