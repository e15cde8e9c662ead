package dev.weft.mediator.discovery;

import dev.weft.linkage.link.Link;
import dev.weft.linkage.path.JoinSize;
import dev.weft.linkage.path.JoinTree;

/**
 * One way to join the wanted columns, with its estimates.
 *
 * @param queryCost the number of cells that the query reads from the stores and returns
 */
record JoinPath(JoinTree tree, JoinSize size, PathTrust trust, long queryCost) {
    private static final double WEIGHT_OF_CLEANLINESS = 0.75;
    private static final double KEPT_PER_FAN_OUT = 0.5;
    private static final double KEPT_PER_JOIN = 0.998;
    private static final double CERTAIN_ENOUGH = 0.8;

    /**
     * What paths are ranked by: mostly cleanliness, and in part size. Rows beyond those that are enough earn nothing,
     * so a path cannot win by multiplying rows, and a fan-out or a doubtful link costs extra.
     */
    double merit(double enoughRows) {
        double rows = size.rows();
        double fullness = rows == 0 ? 0 : Math.min(1, rows / enoughRows) * rows / (rows + size.rowsLost());
        double weakestLink =
                tree.links().stream().mapToDouble(Link::score).min().orElse(1);
        return (WEIGHT_OF_CLEANLINESS * trust.cleanliness() + (1 - WEIGHT_OF_CLEANLINESS) * fullness)
                * Math.min(1, weakestLink / CERTAIN_ENOUGH)
                * Math.pow(KEPT_PER_FAN_OUT, size.fanOuts().size())
                * Math.pow(KEPT_PER_JOIN, tree.links().size());
    }
}
