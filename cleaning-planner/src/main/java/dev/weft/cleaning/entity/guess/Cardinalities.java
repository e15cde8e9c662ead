package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Works out how many partners a record can have, by pairing the likely pairs off, the best first. A few records with a
 * second likely partner are look-alikes, which a limit of one keeps out. Many show that there is no such limit.
 */
public final class Cardinalities {
    /** For each couple, how many records with a likely partner may be left without one. */
    private static final double MOST_LEFT_OVER = 0.1;

    /** The share of couples in which a record may have a second likely partner. */
    private static final double MOST_TORN = 0.3;

    private final Corpus corpus;
    private final int[] partners;
    private final boolean[] paired;
    private int couples;

    private Cardinalities(Corpus corpus, ScoredPairs chances, List<Label> labels) {
        this.corpus = corpus;
        partners = new int[corpus.size()];
        paired = new boolean[corpus.size()];
        labels.stream().filter(Label::same).forEach(yes -> offer(yes.left(), yes.right()));
        PairList answered = Label.pairs(labels);
        PairList pairs = chances.pairs();
        for (int at : Decider.bestFirst(chances)) {
            if (!answered.has(pairs, at)) {
                offer(pairs.left(at), pairs.right(at));
            }
        }
    }

    /** The cardinality to decide with: the stated one, or else what the chances and the labels show. */
    public static Cardinality of(Corpus corpus, MatchTerms terms, ScoredPairs chances, List<Label> labels) {
        if (!corpus.links()) {
            return Cardinality.MANY_TO_MANY;
        }
        return terms.cardinality().orElseGet(() -> new Cardinalities(corpus, chances, labels).shown());
    }

    private void offer(int left, int right) {
        partners[left]++;
        partners[right]++;
        if (!paired[left] && !paired[right]) {
            paired[left] = true;
            paired[right] = true;
            couples++;
        }
    }

    private Cardinality shown() {
        if (isSingle(0)) {
            return isSingle(1) ? Cardinality.ONE_TO_ONE : Cardinality.ONE_TO_MANY;
        }
        return isSingle(1) ? Cardinality.MANY_TO_ONE : Cardinality.MANY_TO_MANY;
    }

    /** Whether an entity has at most one record in an input. */
    private boolean isSingle(int input) {
        long leftOver = records(input)
                .filter(record -> partners[record] > 0 && !paired[record])
                .count();
        long torn = records(1 - input)
                .filter(record -> partners[record] > 1 && paired[record])
                .count();
        return leftOver <= MOST_LEFT_OVER * couples && torn <= MOST_TORN * couples;
    }

    private IntStream records(int input) {
        return IntStream.range(0, corpus.size()).filter(record -> corpus.inputOf(record) == input);
    }
}
