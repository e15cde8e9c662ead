package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A random forest that revises the guessed chances. Besides the labels, each tree learns from some candidates as the
 * guess sees them. These stand in for seed examples, and hold the ground where no label has fallen.
 */
public final class Forest {
    private static final int TREES = 64;

    /** How many guessed examples a tree gets, and what each weighs beside a label. */
    private static final int GUESSED = 120;

    private static final double GUESSED_WEIGHT = 0.4;

    /** Every so many are drawn from all candidates alike: a small error among the obvious ones makes many pairs. */
    private static final int PLAIN_EVERY = 4;

    private static final int STRATUM_SIZE = 500;

    /** With so many labels, the trees and the guess have an equal say in a chance. */
    private static final double EQUAL_SAY = 10;

    /** Neither counts as surer than this. */
    private static final double LEAST_CHANCE = 1e-5;

    /** A pair whose mean chance from so many trees is next to nothing is not shown to the others. */
    private static final int QUORUM = 8;

    private static final float NEXT_TO_NOTHING = 0.03f;

    private final FeatureTable table;
    private final ScoredPairs guess;
    private final RandomTree[] trees;
    private final double say;

    private Forest(FeatureTable table, ScoredPairs guess, RandomTree[] trees, int labels) {
        this.table = table;
        this.guess = guess;
        this.trees = trees;
        say = labels / (labels + EQUAL_SAY);
    }

    /**
     * Learns from any number of labels, in any order. Those on pairs that are no candidates are passed over.
     *
     * @param guess the candidates, which the table describes, with the chances that they have without labels
     */
    public static Forest train(FeatureTable table, ScoredPairs guess, List<Label> labels, long seed) {
        List<TrainingPair> labelled = examples(table, guess, labels);
        SplittableRandom random = new SplittableRandom(seed);
        Strata strata = new Strata(guess, STRATUM_SIZE, random);
        List<SplittableRandom> draws = Stream.generate(random::split)
                .limit(table.size() == 0 ? 0 : TREES)
                .toList();
        RandomTree[] trees = draws.parallelStream()
                .map(draw -> {
                    List<TrainingPair> examples = new ArrayList<>(labelled);
                    for (int at = 0; at < GUESSED; at++) {
                        int pair = at % PLAIN_EVERY == 0 ? draw.nextInt(table.size()) : strata.any(draw);
                        examples.add(new TrainingPair(table.codes(pair), GUESSED_WEIGHT, guess.score(pair)));
                    }
                    return RandomTree.grow(examples, draw);
                })
                .toArray(RandomTree[]::new);
        return new Forest(table, guess, trees, labelled.size());
    }

    /** The chance of the candidate at this place. With no labels it is the guess. A labelled pair gets no special treatment. */
    public float chance(int pair) {
        if (say == 0) {
            return guess.score(pair);
        }
        double sum = 0;
        int asked = 0;
        while (asked < trees.length && (asked != QUORUM || sum > QUORUM * NEXT_TO_NOTHING)) {
            sum += trees[asked++].chance(table, pair);
        }
        // On this scale, trees that waver do not overrule a guess that is sure.
        double pooled = say * logOdds(sum / asked) + (1 - say) * logOdds(guess.score(pair));
        return (float) (1 / (1 + Math.exp(-pooled)));
    }

    /** The leaves of all trees. */
    public List<TreePath> paths() {
        return Stream.of(trees).flatMap(tree -> tree.paths(List.of())).toList();
    }

    private static double logOdds(double chance) {
        return Math.log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE));
    }

    /** In the order of the candidates, so that the order of the labels does not matter. */
    private static List<TrainingPair> examples(FeatureTable table, ScoredPairs guess, List<Label> labels) {
        TreeMap<Integer, TrainingPair> examples = new TreeMap<>();
        for (Label label : labels) {
            int pair = guess.pairs().indexOf(label);
            if (pair >= 0) {
                examples.put(pair, new TrainingPair(table.codes(pair), 1, label.same() ? 1 : 0));
            }
        }
        return List.copyOf(examples.values());
    }
}
