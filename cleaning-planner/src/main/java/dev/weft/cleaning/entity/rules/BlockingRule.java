package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.compare.PairFeature;
import dev.weft.cleaning.entity.forest.Condition;
import dev.weft.cleaning.entity.forest.TreePath;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says that a pair is no match if it is unlike in each of a few attributes. So the pairs that it lets pass are alike in
 * one of them, and an index can find those.
 */
record BlockingRule(List<Condition> conditions) {
    private static final int LONGEST = 3;

    /** A bound is at most this share of the least value that must pass, since pairs not tried may have less. */
    private static final double MARGIN = 0.8;

    /** The beginnings of a path through a tree, without the turns that no index could follow. */
    static Stream<BlockingRule> along(TreePath path, List<PairFeature> features) {
        List<Condition> unlike = path.conditions().stream()
                .filter(condition -> condition.atMost() && isOfAttribute(features.get(condition.feature())))
                .limit(LONGEST)
                .toList();
        return IntStream.rangeClosed(1, unlike.size()).mapToObj(length -> new BlockingRule(unlike.subList(0, length)));
    }

    boolean drops(FeatureTable table, int pair) {
        for (int at = 0; at < conditions.size(); at++) {
            Condition condition = conditions.get(at);
            if (!condition.holds(table.code(condition.feature(), pair))) {
                return false;
            }
        }
        return true;
    }

    /** This rule with its last bound lowered until it lets all these pairs pass, if any bound does. */
    Optional<BlockingRule> sparing(int[] pairs, FeatureTable table) {
        Condition last = conditions.get(conditions.size() - 1);
        BlockingRule before = new BlockingRule(conditions.subList(0, conditions.size() - 1));
        int bound = last.bound();
        boolean ifMissing = last.ifMissing();
        for (int at = 0; at < pairs.length && bound >= 0; at++) {
            if (before.drops(table, pairs[at])) {
                int code = table.code(last.feature(), pairs[at]);
                if (code == FeatureTable.MISSING) {
                    ifMissing = false;
                } else {
                    bound = Math.min(bound, (int) (code * MARGIN) - 1);
                }
            }
        }
        Condition lowered = new Condition(last.feature(), bound, true, ifMissing);
        return Optional.of(new BlockingRule(Stream.concat(before.conditions.stream(), Stream.of(lowered))
                        .toList()))
                .filter(rule -> lowered.bound() >= 0);
    }

    Stream<Attribute> attributes(List<PairFeature> features) {
        return conditions.stream()
                .map(condition -> features.get(condition.feature()).attribute());
    }

    /** Such as {@code No match if title: words is at most 0.21 and year: nearness is at most 0.40 or missing}. */
    String words(List<PairFeature> features) {
        return conditions.stream()
                .map(condition -> String.format(
                        Locale.ROOT,
                        "%s is at most %.2f%s",
                        features.get(condition.feature()).name(),
                        (double) condition.bound() / FeatureTable.FULL,
                        condition.ifMissing() ? " or missing" : ""))
                .collect(Collectors.joining(", and ", "No match if ", "."));
    }

    private static boolean isOfAttribute(PairFeature feature) {
        return feature.view() == PairFeature.View.VALUE && feature.attribute().kind() != Attribute.Kind.RECORD;
    }
}
