package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.judge.HeldOut;
import dev.weft.cleaning.entity.judge.Stopping;
import java.util.List;
import java.util.stream.IntStream;

/** Sets a model against forests that grew without some of its labels. */
final class CrossCheck {
    private static final String STAGE = "Checking the model against the answers";
    private static final int FOLDS = 5;
    private static final int MOST_COMPARED = 20_000;

    /** A pair with less of a chance, both guessed and learned, was not likely in between either. */
    private static final double POSSIBLE = 0.2;

    private final Model model;
    private final ScoredPairs chances;
    private final PairList pairs;

    CrossCheck(Model model) {
        this.model = model;
        chances = model.chances();
        pairs = chances.pairs();
    }

    /** Scores each labelled candidate by a forest that never saw it, and decides as if nothing had been answered. */
    List<HeldOut> heldOut() {
        List<Label> labels =
                model.labels.stream().filter(label -> pairs.indexOf(label) >= 0).toList();
        if (labels.isEmpty()) {
            return List.of();
        }
        float[] unseen = new float[pairs.size()];
        for (int at = 0; at < unseen.length; at++) {
            unseen[at] = chances.score(at);
        }
        for (int fold = 0; fold < FOLDS; fold++) {
            model.ground.work.reached(STAGE, fold, FOLDS);
            Forest forest = model.candidates.forest(without(fold, labels));
            for (int nth = fold; nth < labels.size(); nth += FOLDS) {
                int at = pairs.indexOf(labels.get(nth));
                unseen[at] = forest.chance(at);
            }
        }
        model.ground.work.reached(STAGE, FOLDS, FOLDS);
        PairList matched =
                model.decide(new ScoredPairs(pairs, unseen), List.of()).pairs().pairs();
        return labels.stream()
                .map(label -> new HeldOut(label, unseen[pairs.indexOf(label)], matched.indexOf(label) >= 0))
                .toList();
    }

    /**
     * About how many pairs the {@linkplain Stopping#RECENT latest} answers have changed, or 0 if there are no older ones.
     * A pair that changed sides
     * counts as far as the model is now sure of it, so that a forest's wavering at the boundary counts for little.
     */
    double recentGain() {
        List<Label> given = model.labels;
        if (given.size() <= Stopping.RECENT || pairs.size() == 0) {
            return 0;
        }
        int older = given.size() - Stopping.RECENT;
        Forest earlier = model.candidates.forest(given.subList(0, older));
        ScoredPairs guess = model.candidates.guess().chances();
        int[] possible = IntStream.range(0, pairs.size())
                .filter(at -> Math.max(chances.score(at), guess.score(at)) >= POSSIBLE)
                .toArray();
        int step = possible.length / MOST_COMPARED + 1;
        double gain = 0;
        for (int nth = 0; nth < possible.length; nth += step) {
            float now = chances.score(possible[nth]);
            if ((earlier.chance(possible[nth]) > Decider.EVEN) != (now > Decider.EVEN)) {
                gain += step * Math.abs(2 * now - 1);
            }
        }
        return gain;
    }

    private static List<Label> without(int fold, List<Label> labels) {
        return IntStream.range(0, labels.size())
                .filter(nth -> nth % FOLDS != fold)
                .mapToObj(labels::get)
                .toList();
    }
}
