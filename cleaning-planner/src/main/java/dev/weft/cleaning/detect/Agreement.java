package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.CodedRows;
import java.util.List;

/**
 * How far the rows of each group agree on one column. Values that their own column doubts have no vote.
 *
 * @param repeats the votes, less one for each group
 * @param dissent the votes that are not for their group's commonest value
 * @param lone those of them that no other row of the group shares
 * @param groups the groups with two votes or more
 * @param chance the commonest value's share of all votes
 */
record Agreement(int right, int repeats, int dissent, int lone, int groups, double chance) {
    /** Below this share of agreement, a pair of columns is given up once it has had a fair trial. */
    private static final double HOPELESS = 0.2;

    private static final int FAIR_TRIAL = 200;
    private static final int ENOUGH_GROUPS = 5;

    /** Counts groups of a grid's rows. {@code muted} says which of the column's values have no vote. */
    static Agreement measure(CodedRows grid, List<int[]> rows, int right, boolean[] muted) {
        int[] inGroup = new int[muted.length];
        int[] overall = new int[muted.length];
        int repeats = 0;
        int dissent = 0;
        int lone = 0;
        int groups = 0;
        int commonest = 0;
        for (int[] group : rows) {
            int votes = 0;
            int top = 0;
            int single = 0;
            for (int row : group) {
                int code = grid.code(row, right);
                if (code != CodedRows.NULL && !muted[code]) {
                    votes++;
                    top = Math.max(top, ++inGroup[code]);
                }
            }
            for (int row : group) {
                int code = grid.code(row, right);
                if (code != CodedRows.NULL && inGroup[code] > 0) {
                    single += inGroup[code] == 1 ? 1 : 0;
                    overall[code] += votes > 1 ? inGroup[code] : 0;
                    commonest = Math.max(commonest, overall[code]);
                    inGroup[code] = 0;
                }
            }
            if (votes > 1) {
                groups++;
                repeats += votes - 1;
                dissent += votes - top;
                lone += top == 1 ? single - 1 : single;
            }
            if (repeats > FAIR_TRIAL && groups > ENOUGH_GROUPS && repeats - dissent < HOPELESS * repeats) {
                break;
            }
        }
        return new Agreement(right, repeats, dissent, lone, groups, (double) commonest / Math.max(1, repeats + groups));
    }

    double share() {
        return repeats == 0 ? 0 : 1 - (double) dissent / repeats;
    }

    /** The part that remains of the disagreement that the column has anyway. */
    double unexplained() {
        return chance >= 1 ? 1 : (1 - share()) / (1 - chance);
    }

    /** Slips scatter, while true exceptions come in runs. */
    double scatter() {
        return (lone + 1.0) / (dissent + 1.0);
    }

    /** Minus the logarithm of the chance that unrelated columns agree this well. */
    double surprise() {
        double share = share();
        if (share <= chance) {
            return 0;
        }
        double against = share == 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - chance));
        return repeats * (share * Math.log(share / chance) + against);
    }
}
