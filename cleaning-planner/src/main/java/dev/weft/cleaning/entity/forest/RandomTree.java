package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A decision tree whose splits are the best of a few random ones. With few examples such trees put the boundary
 * anywhere between a yes and a no, so that their mean changes smoothly.
 */
final class RandomTree {
    private static final int DEEPEST = 24;

    /** How many random splits compete at a node. */
    private static final int SPLITS = 20;

    private static final int REDRAWS = 4;

    /** A node is a leaf if no more than this share of its weight dissents. */
    private static final double PURE = 0.01;

    /** A leaf weighs about a label at least. */
    private static final double LIGHTEST = 0.9;

    /** The condition that leads to {@code low}; null in a leaf. */
    private final @Nullable Condition test;

    private final RandomTree low;
    private final RandomTree high;
    private final float chance;

    private RandomTree(float chance) {
        this.test = null;
        this.low = this;
        this.high = this;
        this.chance = chance;
    }

    private RandomTree(Condition test, RandomTree low, RandomTree high) {
        this.test = test;
        this.low = low;
        this.high = high;
        this.chance = Float.NaN;
    }

    static RandomTree grow(List<TrainingPair> examples, SplittableRandom random) {
        return grow(examples, random, 0);
    }

    float chance(FeatureTable table, int pair) {
        RandomTree node = this;
        while (node.test != null) {
            node = node.test.holds(table.code(node.test.feature(), pair)) ? node.low : node.high;
        }
        return node.chance;
    }

    Stream<TreePath> paths(List<Condition> above) {
        return test == null
                ? Stream.of(new TreePath(above, chance))
                : Stream.concat(low.paths(and(above, test)), high.paths(and(above, test.opposite())));
    }

    private static List<Condition> and(List<Condition> conditions, Condition last) {
        return Stream.concat(conditions.stream(), Stream.of(last)).toList();
    }

    private static RandomTree grow(List<TrainingPair> examples, SplittableRandom random, int depth) {
        double weight = 0;
        double yes = 0;
        for (TrainingPair example : examples) {
            weight += example.weight();
            yes += example.yes();
        }
        boolean mixed = Math.min(yes, weight - yes) > PURE * weight;
        Condition test = mixed && depth < DEEPEST ? split(examples, weight, yes, random) : null;
        if (test == null) {
            return new RandomTree((float) (yes / weight));
        }
        List<TrainingPair> low = new ArrayList<>();
        List<TrainingPair> high = new ArrayList<>();
        examples.forEach(example -> (test.holds(example.codes()[test.feature()]) ? low : high).add(example));
        return new RandomTree(test, grow(low, random, depth + 1), grow(high, random, depth + 1));
    }

    /** The random split that lowers the Gini impurity most, if any does. */
    private static @Nullable Condition split(
            List<TrainingPair> examples, double weight, double yes, SplittableRandom random) {
        int width = examples.get(0).codes().length;
        Condition best = null;
        double most = 0;
        for (int tries = 0; tries < SPLITS; tries++) {
            Condition test = draw(examples, random.nextInt(width), random);
            double lowWeight = 0;
            double lowYes = 0;
            for (TrainingPair example : examples) {
                if (test.holds(example.codes()[test.feature()])) {
                    lowWeight += example.weight();
                    lowYes += example.yes();
                }
            }
            double highWeight = weight - lowWeight;
            if (Math.min(lowWeight, highWeight) >= LIGHTEST) {
                double apart = lowYes / lowWeight - (yes - lowYes) / highWeight;
                double gain = apart * apart * lowWeight * highWeight;
                if (gain > most) {
                    most = gain;
                    best = test;
                }
            }
        }
        return best;
    }

    /** A bound between the codes of two examples, so that bounds fall where the examples are. */
    private static Condition draw(List<TrainingPair> examples, int feature, SplittableRandom random) {
        int one = examples.get(random.nextInt(examples.size())).codes()[feature];
        int other = one;
        for (int tries = 0; tries < REDRAWS && other == one; tries++) {
            other = examples.get(random.nextInt(examples.size())).codes()[feature];
        }
        int from = Math.min(one, other);
        int bound = Math.min(FeatureTable.FULL, from + random.nextInt(Math.max(1, Math.max(one, other) - from)));
        return new Condition(feature, bound, true, random.nextBoolean());
    }
}
