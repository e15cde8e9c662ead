package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.judge.HeldOut;
import java.util.List;
import java.util.stream.IntStream;

/** Cross-validation: each labelled candidate is scored by a forest that grew without it, and then decided on. */
final class CrossCheck {
    private static final int FOLDS = 5;

    private CrossCheck() {}

    static List<HeldOut> of(Groundwork ground, Model model) {
        PairList pairs = model.chances().pairs();
        List<Label> labels = model.labels().stream().filter(label -> place(pairs, label) >= 0).toList();
        if (labels.isEmpty()) {
            return List.of();
        }
        float[] chances = new float[pairs.size()];
        for (int at = 0; at < chances.length; at++) {
            chances[at] = model.chances().score(at);
        }
        for (int fold = 0; fold < FOLDS; fold++) {
            ground.work.reached("Checking the model against the answers", fold, FOLDS);
            Forest forest = ground.forest(without(fold, labels));
            for (int nth = fold; nth < labels.size(); nth += FOLDS) {
                int at = place(pairs, labels.get(nth));
                chances[at] = forest.chance(at);
            }
        }
        PairList matched = Decider.decide(ground.corpus, new ScoredPairs(pairs, chances), model.cardinality(), List.of(), ground.work)
                .pairs()
                .pairs();
        return labels.stream()
                .map(label -> new HeldOut(label, chances[place(pairs, label)], place(matched, label) >= 0))
                .toList();
    }

    private static List<Label> without(int fold, List<Label> labels) {
        return IntStream.range(0, labels.size()).filter(nth -> nth % FOLDS != fold).mapToObj(labels::get).toList();
    }

    private static int place(PairList pairs, Label label) {
        return pairs.indexOf(label.left(), label.right());
    }
}
