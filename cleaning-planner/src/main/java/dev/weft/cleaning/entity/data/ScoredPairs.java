package dev.weft.cleaning.entity.data;

/** Pairs, each with the chance that its records stand for one entity. */
public final class ScoredPairs {
    private final PairList pairs;
    private final float[] scores;

    public ScoredPairs(PairList pairs, float[] scores) {
        this.pairs = pairs;
        this.scores = scores;
    }

    public PairList pairs() {
        return pairs;
    }

    public float score(int at) {
        return scores[at];
    }
}
