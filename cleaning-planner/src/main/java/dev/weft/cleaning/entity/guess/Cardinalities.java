package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import java.util.List;
import java.util.function.ToIntFunction;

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

    static Cardinality of(boolean oneLeft, boolean oneRight) {
        if (oneLeft) {
            return oneRight ? Cardinality.ONE_TO_ONE : Cardinality.ONE_TO_MANY;
        }
        return oneRight ? Cardinality.MANY_TO_ONE : Cardinality.MANY_TO_MANY;
    }
}
