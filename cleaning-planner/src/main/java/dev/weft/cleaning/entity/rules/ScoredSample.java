package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.forest.Forest;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The candidates that rules are tried on, each with its chance: the labelled ones, and a sample judged by the forest. */
final class ScoredSample {
    /** How many are drawn from all candidates, and again from those that the guess holds possible. */
    private static final int DRAWN = 5000;

    /** A rule must let every pair with this chance pass. It is low, to leave room for the matches that were not drawn. */
    static final double POSSIBLE = 0.25;

    /** With fewer possible pairs in a sample, a rule that spares them all may still drop one match in a hundred. */
    private static final int TELLING = 300;

    private final int candidates;
    private final Map<Integer, Float> chances = new TreeMap<>();
    private final int[] labelledMatches;

    ScoredSample(Forest forest, ScoredPairs guess, List<Label> labels, long seed) {
        PairList pairs = guess.pairs();
        candidates = pairs.size();
        int[] possible = IntStream.range(0, pairs.size())
                .filter(pair -> guess.score(pair) >= POSSIBLE)
                .toArray();
        SplittableRandom random = new SplittableRandom(seed);
        IntStream.concat(
                        draw(pairs.size(), random),
                        draw(possible.length, random).map(at -> possible[at]))
                .forEach(pair -> chances.computeIfAbsent(pair, forest::chance));
        for (Label label : labels) {
            int pair = pairs.indexOf(label);
            if (pair >= 0) {
                chances.put(pair, label.same() ? 1f : 0f);
            }
        }
        labelledMatches = labels.stream()
                .filter(Label::same)
                .mapToInt(pairs::indexOf)
                .filter(pair -> pair >= 0)
                .toArray();
    }

    /** Whether a rule that spares the possible pairs here can be trusted with all candidates. */
    boolean isTelling() {
        return chances.size() == candidates || possible().length >= TELLING;
    }

    int[] labelledMatches() {
        return labelledMatches;
    }

    /** The pairs tried, by their places among the candidates. */
    IntStream all() {
        return chances.keySet().stream().mapToInt(Integer::intValue);
    }

    int[] matches() {
        return where(chance -> chance > 0.5);
    }

    int[] possible() {
        return where(chance -> chance >= POSSIBLE);
    }

    int[] unlikely() {
        return where(chance -> chance < POSSIBLE);
    }

    float meanChance(IntPredicate pairs) {
        return (float) chances.entrySet().stream()
                .filter(entry -> pairs.test(entry.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .average()
                .orElse(0);
    }

    private int[] where(DoublePredicate chance) {
        return chances.entrySet().stream()
                .filter(entry -> chance.test(entry.getValue()))
                .mapToInt(Map.Entry::getKey)
                .toArray();
    }

    private static IntStream draw(int size, SplittableRandom random) {
        return size <= DRAWN ? IntStream.range(0, size) : random.ints(DRAWN, 0, size);
    }
}
