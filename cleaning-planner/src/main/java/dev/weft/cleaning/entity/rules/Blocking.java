package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.Feature;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.forest.Forest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rules of one forest that drop no labelled match, nor any pair of a sample that the forest holds possible. */
public final class Blocking {
    private static final int MOST_RULES = 3;

    /** With fewer matches to try them on, rules cannot be told from luck. */
    private static final int FEWEST_MATCHES = 10;

    /** Each condition of a rule must earn its place by dropping this share of the non-matches that are left. */
    private static final double USEFUL = 0.05;

    final List<Feature> features;
    final FeatureTable table;
    final ScoredPairs guess;
    final Trial trial;

    private final Forest forest;
    private final List<BlockingRule> rules = new ArrayList<>();

    /**
     * Learns the rules.
     *
     * @param guess the candidates, which the table describes and the forest was trained on
     */
    public Blocking(
            List<Feature> features,
            FeatureTable table,
            ScoredPairs guess,
            Forest forest,
            List<Label> labels,
            long seed) {
        this.features = features;
        this.table = table;
        this.guess = guess;
        this.forest = forest;
        trial = new Trial(forest, guess, labels, seed);
        if (trial.matches().length >= FEWEST_MATCHES) {
            choose(precise());
        }
    }

    public List<String> words() {
        return rules.stream().map(rule -> rule.words(features)).toList();
    }

    /** The chance of every candidate. Those that a rule drops are not scored, and get the mean of the dropped that were. */
    public ScoredPairs chances(Work work) {
        float ofDropped = trial.meanChance(this::drops);
        float[] chances = new float[table.size()];
        work.inParallel(
                "Scoring pairs",
                chances.length,
                () -> pair -> chances[pair] = drops(pair) ? ofDropped : forest.chance(pair));
        return new ScoredPairs(guess.pairs(), chances);
    }

    boolean drops(int pair) {
        for (BlockingRule rule : rules) {
            if (rule.drops(table, pair)) {
                return true;
            }
        }
        return false;
    }

    /** The attributes that the rules name. */
    List<Attribute> named() {
        return rules.stream()
                .flatMap(rule -> rule.attributes(features))
                .distinct()
                .toList();
    }

    private List<BlockingRule> precise() {
        int[] possible = trial.possible();
        List<BlockingRule> read = forest.rules().stream()
                .filter(path -> path.chance() < Trial.POSSIBLE)
                .flatMap(path -> BlockingRule.along(path, features))
                .distinct()
                .toList();
        return read.parallelStream()
                .map(rule -> rule.sparing(possible, table))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    /** Takes, one after the other, the rule that drops the most of what is left. */
    private void choose(List<BlockingRule> precise) {
        while (rules.size() < MOST_RULES) {
            int[] left =
                    Arrays.stream(trial.unlikely()).filter(pair -> !drops(pair)).toArray();
            Optional<BlockingRule> best = precise.parallelStream()
                    .map(rule -> Map.entry(rule, worth(rule, left)))
                    .filter(rule -> rule.getValue() > 0)
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
            if (best.isEmpty()) {
                return;
            }
            rules.add(best.get());
        }
    }

    private double worth(BlockingRule rule, int[] pairs) {
        long dropped =
                Arrays.stream(pairs).filter(pair -> rule.drops(table, pair)).count();
        return dropped - USEFUL * pairs.length * rule.conditions().size();
    }
}
