package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A random forest that revises the guessed chances. Besides the labels, each tree learns from a few candidates as the
 * guess sees them. These stand in for seed examples, and hold the ground where no label has fallen.
 */
public final class Forest {
    /** A pair that so many trees in a row rule out is not shown to the others. */
    private static final int QUORUM = 8;

    private final Rows rows;
    private final Tree[] trees;

    /** The forest's share in a chance. The rest is the guess's. */
    private final float say;

    private Forest(Rows rows, Tree[] trees, float say) {
        this.rows = rows;
        this.trees = trees;
        this.say = say;
    }

    /**
     * Learns from any number of labels, in any order. Those on pairs that are no candidates are passed over.
     *
     * @param guess the candidates, which the table describes, with the chances that they have without labels
     */
    public static Forest train(FeatureTable table, ScoredPairs guess, List<Label> labels, long seed) {
        Rows rows = new Rows(table, guess);
        Lessons lessons = new Lessons(rows, labels);
        SplittableRandom random = new SplittableRandom(seed);
        List<SplittableRandom> draws = Stream.generate(random::split)
                .limit(table.size() == 0 ? 0 : (int) Knobs.get("trees", 64))
                .toList();
        Tree[] trees = draws.parallelStream()
                .map(draw -> Tree.grow(lessons.draw(draw), draw))
                .toArray(Tree[]::new);
        return new Forest(rows, trees, (float) (lessons.labels() / (lessons.labels() + Knobs.get("half", 20))));
    }

    /** The chance of every candidate. With no labels it is the guess. A labelled pair gets no special treatment. */
    public ScoredPairs chances(Work work) {
        if (say == 0) {
            return rows.guess();
        }
        float[] chances = new float[rows.table().size()];
        work.inParallel("Scoring pairs", chances.length, () -> pair -> chances[pair] = chance(pair));
        return new ScoredPairs(rows.guess().pairs(), chances);
    }

    /** The leaves of all trees that are reached by features alone, without a look at the guess. */
    public List<Rule> rules() {
        return Stream.of(trees)
                .flatMap(tree -> tree.rules(List.of()))
                .filter(rule -> rule.conditions().stream()
                        .allMatch(
                                condition -> condition.feature() < rows.table().width()))
                .toList();
    }

    /** The chance of the candidate at this place. */
    public float chance(int pair) {
        float sum = 0;
        int asked = 0;
        while (asked < trees.length && (asked != QUORUM || sum > 0.2)) {
            sum += trees[asked++].chance(rows, pair);
        }
        return say * sum / asked + (1 - say) * rows.guess().score(pair);
    }
}
