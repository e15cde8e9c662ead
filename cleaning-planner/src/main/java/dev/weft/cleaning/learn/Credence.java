package dev.weft.cleaning.learn;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which value to believe where a group's rows disagree. A conditional logit over the values given, and the case that
 * none is right, weighs the number of rows behind each value and who they are. It starts as a majority vote. Witnesses
 * that copy each other share one weight between them, so a large bloc can be outvoted.
 */
final class Credence {
    private static final int ROUNDS = 120;
    private static final double STEP = 0.3;

    /** A group whose right value is known, and how much it counts. */
    record Case(GroupValues groupValues, String right, double weight) {}

    /** A weight with a normal prior, fitted by AdaGrad. */
    private static final class Weight {
        private final double mean;
        private final double variance;
        private double value;
        private double gradient;
        private double travelled = 1e-3;

        Weight(double mean, double variance) {
            this.mean = mean;
            this.variance = variance;
            this.value = mean;
        }

        void step() {
            gradient -= (value - mean) / variance;
            travelled += gradient * gradient;
            value += STEP * gradient / Math.sqrt(travelled);
            gradient = 0;
        }
    }

    private final Weight numbers = new Weight(1.5, 0.5);
    private final Weight nobody = new Weight(-2, 2);
    private final Map<String, Weight> witnesses = new HashMap<>();

    Credence(List<Case> cases) {
        for (int round = 0; round < ROUNDS; round++) {
            cases.forEach(this::learn);
            numbers.step();
            nobody.step();
            witnesses.values().forEach(Weight::step);
        }
    }

    private void learn(Case known) {
        Map<String, Double> chances = chances(known.groupValues());
        chances.forEach((value, chance) -> {
            GroupValues.Support support =
                    requireNonNull(known.groupValues().values().get(value));
            double surprise = known.weight() * ((value.equals(known.right()) ? 1 : 0) - chance);
            numbers.gradient += surprise * Math.log(support.rows);
            nobody.gradient -= surprise;
            for (String witness : support.witnesses) {
                witnesses.computeIfAbsent(witness, first -> new Weight(0, 0.5)).gradient += surprise;
            }
        });
    }

    /** The chance of each value. What is left of 1 is the chance that no row has the right one. */
    Map<String, Double> chances(GroupValues groupValues) {
        Map<String, Double> chances = new LinkedHashMap<>();
        groupValues.values().forEach((value, support) -> chances.put(value, Math.exp(Math.min(50, score(support)))));
        double all = Math.exp(nobody.value)
                + chances.values().stream().mapToDouble(odds -> odds).sum();
        chances.replaceAll((value, odds) -> odds / all);
        return chances;
    }

    private double score(GroupValues.Support support) {
        double score = numbers.value * Math.log(support.rows) + Math.log1p(-0.99 * support.doubt);
        for (String witness : support.witnesses) {
            Weight weight = witnesses.get(witness);
            score += weight == null ? 0 : weight.value;
        }
        return score;
    }
}
