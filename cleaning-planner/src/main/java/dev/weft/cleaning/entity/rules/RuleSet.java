package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.compare.FeatureTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A few rules, any of which drops a candidate. */
record RuleSet(List<BlockingRule> rules, FeatureTable table) {
    private static final int MOST = 3;

    /** Each condition of a rule must earn its place by dropping this share of the non-matches. */
    private static final double USEFUL = 0.03;

    /** Tightens rules until they let some pairs pass, and then takes in turn the one that drops the most of the others. */
    static RuleSet choose(List<BlockingRule> read, FeatureTable table, int[] spared, int[] others) {
        List<BlockingRule> precise = read.parallelStream()
                .map(rule -> rule.sparing(spared, table))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        List<BlockingRule> chosen = new ArrayList<>();
        int[] left = others;
        while (chosen.size() < MOST) {
            Optional<BlockingRule> best = best(precise, table, left, USEFUL * others.length);
            if (best.isEmpty()) {
                break;
            }
            chosen.add(best.get());
            left = Arrays.stream(left)
                    .filter(pair -> !best.get().drops(table, pair))
                    .toArray();
        }
        return new RuleSet(chosen, table);
    }

    boolean drops(int pair) {
        for (BlockingRule rule : rules) {
            if (rule.drops(table, pair)) {
                return true;
            }
        }
        return false;
    }

    private static Optional<BlockingRule> best(
            List<BlockingRule> rules, FeatureTable table, int[] pairs, double costOfCondition) {
        return rules.parallelStream()
                .map(rule -> Map.entry(
                        rule,
                        Arrays.stream(pairs)
                                        .filter(pair -> rule.drops(table, pair))
                                        .count()
                                - costOfCondition * rule.conditions().size()))
                .filter(worth -> worth.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}
