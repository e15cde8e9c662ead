package dev.weft.mediator.paths;

import java.util.List;

/**
 * How far a path's result can be trusted, and how checks by a person would raise that.
 *
 * @param cleanliness the mean over the result's cells
 * @param checks all doubted cells behind the result, in the order in which a review asks about them
 */
record PathTrust(double cleanliness, List<Checks> checks) {
    private static final double ROUNDING = 1e-9;

    /**
     * Some cells that are alike.
     *
     * @param cells how many, which an estimate need not give whole
     * @param cost that of checking one
     * @param gain what checking one adds to the result's cleanliness
     */
    record Checks(double cells, double cost, double gain) {}

    /** What is spent, and the cleanliness after that. */
    record Outcome(double cost, double cleanliness) {
        boolean reaches(double wanted) {
            return cleanliness >= wanted - ROUNDING;
        }
    }

    /** Checks cells until the budget is spent, the cleanliness is reached or none is left. Either may be infinite. */
    Outcome spend(double budget, double wanted) {
        Outcome so = new Outcome(0, cleanliness);
        for (Checks some : checks) {
            if (so.reaches(wanted)) {
                break;
            }
            double affordable = Math.floor((budget - so.cost) / some.cost + ROUNDING);
            double needed = Math.ceil((wanted - so.cleanliness) / some.gain - ROUNDING);
            double cells = Math.max(0, Math.min(some.cells, Math.min(affordable, needed)));
            so = new Outcome(so.cost + cells * some.cost, Math.min(1, so.cleanliness + cells * some.gain));
        }
        return so;
    }
}
