package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The examples that the trees learn from: the labels, and candidates with the answer that the guess gives. */
final class Lessons {
    private final Rows rows;
    private final List<Example> labelled = new ArrayList<>();
    private final int[] likely;

    Lessons(Rows rows, List<Label> labels) {
        this.rows = rows;
        ScoredPairs guess = rows.guess();
        TreeMap<Integer, Boolean> answers = new TreeMap<>();
        labels.forEach(label -> answers.put(guess.pairs().indexOf(label.left(), label.right()), label.same()));
        answers.tailMap(0).forEach((pair, same) -> labelled.add(new Example(rows.row(pair), 1, same ? 1 : 0)));
        likely = IntStream.range(0, guess.pairs().size())
                .filter(pair -> guess.score(pair) > 0.5)
                .toArray();
    }

    int labels() {
        return labelled.size();
    }

    /** The examples for one tree. */
    List<Example> draw(SplittableRandom random) {
        List<Example> examples = new ArrayList<>();
        double bag = Knobs.get("bag", 1);
        labelled.stream().filter(example -> random.nextDouble() < bag).forEach(examples::add);
        int count = (int) Knobs.get("pseudo", 50);
        double weight = Knobs.get("pw", 0.2);
        for (int at = 0; at < count; at++) {
            int pair = at % 2 == 1 && likely.length > 0
                    ? likely[random.nextInt(likely.length)]
                    : random.nextInt(rows.table().size());
            examples.add(
                    new Example(rows.row(pair), weight, weight * rows.guess().score(pair)));
        }
        return examples;
    }
}
