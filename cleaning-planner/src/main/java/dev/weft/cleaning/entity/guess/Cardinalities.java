package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Works out how many partners a record can have. */
public final class Cardinalities {
    private Cardinalities() {}

    /**
     * The cardinality to decide with: the stated one, or else the guessed one as far as the labels bear it out.
     *
     * @param chances the best there are, which are the forest's once it has grown
     */
    public static Cardinality revised(
            Corpus corpus, Terms terms, Cardinality guessed, ScoredPairs chances, List<Label> labels) {
        if (!corpus.links()) {
            return Cardinality.MANY_TO_MANY;
        }
        boolean oneLeft = guessed.hasOneLeft() && !repeats(labels, Label::right);
        boolean oneRight = guessed.hasOneRight() && !repeats(labels, Label::left);
        return terms.cardinality().orElse(of(oneLeft, oneRight));
    }

    private static boolean repeats(List<Label> labels, ToIntFunction<Label> side) {
        List<Label> yeses = labels.stream().filter(Label::same).toList();
        return yeses.stream().mapToInt(side).distinct().count() < yeses.size();
    }

    /** A side has several partners if many likely ones are left over after pairing off, or very many records have two. */
    static Cardinality of(Corpus corpus, ScoredPairs chances) {
        if (!corpus.links()) {
            return Cardinality.MANY_TO_MANY;
        }
        PairList pairs = chances.pairs();
        int[] partners = new int[corpus.size()];
        boolean[] paired = new boolean[corpus.size()];
        int couples = 0;
        for (int at : IntStream.range(0, pairs.size())
                .filter(at -> chances.score(at) > Decider.EVEN)
                .boxed()
                .sorted(Comparator.comparing(at -> -chances.score(at)))
                .toList()) {
            partners[pairs.left(at)]++;
            partners[pairs.right(at)]++;
            if (!paired[pairs.left(at)] && !paired[pairs.right(at)]) {
                paired[pairs.left(at)] = true;
                paired[pairs.right(at)] = true;
                couples++;
            }
        }
        int[] spare = new int[2];
        int[] torn = new int[2];
        for (int record = 0; record < partners.length; record++) {
            spare[corpus.inputOf(record)] += partners[record] > 0 && !paired[record] ? 1 : 0;
            torn[corpus.inputOf(record)] += partners[record] > 1 && paired[record] ? 1 : 0;
        }
        return of(
                spare[0] <= 0.1 * couples && torn[1] <= 0.3 * couples,
                spare[1] <= 0.1 * couples && torn[0] <= 0.3 * couples);
    }

    static Cardinality of(boolean oneLeft, boolean oneRight) {
        if (oneLeft) {
            return oneRight ? Cardinality.ONE_TO_ONE : Cardinality.ONE_TO_MANY;
        }
        return oneRight ? Cardinality.MANY_TO_ONE : Cardinality.MANY_TO_MANY;
    }
}
