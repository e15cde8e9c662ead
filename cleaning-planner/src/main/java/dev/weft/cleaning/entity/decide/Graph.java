package dev.weft.cleaning.entity.decide;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.List;

/** The candidates and the labelled pairs, with each record's pairs at hand. An answer replaces a chance. */
final class Graph {
    private static final float ANSWERED_NO = -1;

    /** How many of a record's partners are tried for a way round a pair, which keeps a hub cheap. */
    private static final int DETOURS = 16;

    private final PairList pairs;
    private final float[] chances;
    private final int[] starts;

    /** The places of each record's pairs, the likely ones first. */
    private final int[] places;

    private final int[] partners;

    Graph(int records, ScoredPairs scored, List<Label> labels) {
        PairList candidates = scored.pairs();
        PairList others = Label.pairs(
                labels.stream().filter(label -> candidates.indexOf(label) < 0).toList());
        pairs = others.size() == 0 ? candidates : candidates.union(others);
        chances = new float[pairs.size()];
        for (int from = 0, at = 0; from < candidates.size(); at++) {
            if (pairs.left(at) == candidates.left(from) && pairs.right(at) == candidates.right(from)) {
                chances[at] = scored.score(from++);
            }
        }
        labels.forEach(label -> chances[pairs.indexOf(label)] = label.same() ? 1 : ANSWERED_NO);

        starts = new int[records + 1];
        for (int at = 0; at < pairs.size(); at++) {
            starts[pairs.left(at) + 1]++;
            starts[pairs.right(at) + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        places = new int[2 * pairs.size()];
        partners = new int[records];
        int[] unlikely = new int[records];
        for (int at = 0; at < pairs.size(); at++) {
            file(pairs.left(at), at, unlikely);
            file(pairs.right(at), at, unlikely);
        }
    }

    private void file(int record, int at, int[] unlikely) {
        places[isLikely(at) ? starts[record] + partners[record]++ : starts[record + 1] - ++unlikely[record]] = at;
    }

    PairList pairs() {
        return pairs;
    }

    ScoredPairs chances() {
        return new ScoredPairs(pairs, chances);
    }

    float chance(int at) {
        return chances[at];
    }

    boolean isLikely(int at) {
        return chances[at] > Decider.EVEN;
    }

    boolean isDenied(int at) {
        return chances[at] == ANSWERED_NO;
    }

    int degree(int record) {
        return starts[record + 1] - starts[record];
    }

    /** The place of one of a record's pairs. */
    int place(int record, int nth) {
        return places[starts[record] + nth];
    }

    /** The other record of one of a record's pairs. */
    int neighbour(int record, int nth) {
        int at = place(record, nth);
        return pairs.left(at) == record ? pairs.right(at) : pairs.left(at);
    }

    /**
     * Whether both records have other likely partners, and these do not bear the pair out. In one input a common partner
     * does, and in two a likely pair of a partner of each.
     */
    boolean isStray(int at, boolean links) {
        int left = pairs.left(at);
        int right = pairs.right(at);
        if (partners[left] < 2 || partners[right] < 2) {
            return false;
        }
        for (int i = 0; i < Math.min(partners[left], DETOURS); i++) {
            int via = neighbour(left, i);
            if (via != right && (links ? reachesPartner(via, right, left) : areLikely(via, right))) {
                return false;
            }
        }
        return true;
    }

    private boolean reachesPartner(int from, int of, int except) {
        for (int i = 0; i < Math.min(partners[of], DETOURS); i++) {
            int partner = neighbour(of, i);
            if (partner != except && areLikely(from, partner)) {
                return true;
            }
        }
        return false;
    }

    private boolean areLikely(int one, int other) {
        int at = pairs.indexOf(one, other);
        return at >= 0 && isLikely(at);
    }
}
