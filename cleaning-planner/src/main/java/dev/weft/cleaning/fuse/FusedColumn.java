package dev.weft.cleaning.fuse;

import dev.weft.cleaning.fuse.Resolution.Choosing;
import dev.weft.cleaning.fuse.Resolution.Computing;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How one column is fused.
 *
 * @param weights by source, from 0 to 1. A source that is not named has 1.
 */
public record FusedColumn(String name, List<Resolution> cascade, Map<String, Double> weights) {
    List<Choosing> choices() {
        return cascade.stream()
                .filter(Choosing.class::isInstance)
                .map(Choosing.class::cast)
                .toList();
    }

    Optional<Computing> computation() {
        return cascade.get(cascade.size() - 1) instanceof Computing last ? Optional.of(last) : Optional.empty();
    }

    /** Whether the fused value is always one that a row of the cluster has. */
    public boolean isChosen() {
        return computation().isEmpty();
    }

    boolean mayConflict() {
        return cascade.stream().noneMatch(Resolution::isSafe);
    }

    boolean votes() {
        return cascade.stream().anyMatch(Resolution.Vote.class::isInstance);
    }
}
