package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.compare.PairFeature.View;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import java.util.List;

/** The best few values that one metric has among each record's candidates. */
final class CandidateRanks {
    /** What {@link #read} writes, in its order. */
    static final List<View> VIEWS = List.of(View.LEFT_MARGIN, View.RIGHT_MARGIN, View.LEFT_RANK, View.RIGHT_RANK);

    /** Lower ranks are all alike. */
    private static final int KEPT = 8;

    private final boolean sided;
    private final PairList pairs;
    private final byte[] codes;
    private final byte[] best;

    CandidateRanks(Corpus corpus, PairList pairs, byte[] codes) {
        this.sided = corpus.links();
        this.pairs = pairs;
        this.codes = codes;
        best = new byte[corpus.size() * KEPT];
        for (int pair = 0; pair < pairs.size(); pair++) {
            int code = Byte.toUnsignedInt(codes[pair]);
            if (code != FeatureTable.MISSING) {
                offer(pairs.left(pair), code);
                offer(pairs.right(pair), code);
            }
        }
    }

    void read(int pair, float[] values) {
        int code = Byte.toUnsignedInt(codes[pair]);
        put(margin(pairs.left(pair), code), margin(pairs.right(pair), code), values, 0);
        put(rank(pairs.left(pair), code), rank(pairs.right(pair), code), values, 2);
    }

    private void put(float left, float right, float[] values, int at) {
        values[at] = sided ? left : Math.max(left, right);
        values[at + 1] = sided ? right : Math.min(left, right);
    }

    private float margin(int record, int code) {
        int rival = best(record, code == best(record, 0) ? 1 : 0);
        return code == FeatureTable.MISSING ? Float.NaN : 0.5f + 0.5f * (code - rival) / FeatureTable.FULL;
    }

    private float rank(int record, int code) {
        int better = 0;
        while (better < KEPT && best(record, better) > code) {
            better++;
        }
        return code == FeatureTable.MISSING ? Float.NaN : 1f / (1 + better);
    }

    private void offer(int record, int code) {
        for (int place = KEPT - 1; place >= 0 && best(record, place) < code; place--) {
            if (place < KEPT - 1) {
                best[record * KEPT + place + 1] = best[record * KEPT + place];
            }
            best[record * KEPT + place] = (byte) code;
        }
    }

    private int best(int record, int place) {
        return Byte.toUnsignedInt(best[record * KEPT + place]);
    }
}
