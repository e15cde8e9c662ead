package dev.weft.cleaning.entity.compare;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A few pairs of records from two inputs that share so many rare words that most are matches. Columns that correspond
 * agree on them, which tells given names from surnames where their profiles cannot.
 */
final class Anchors {
    private static final int SOUGHT = 2000;
    private static final int SEARCHED = 30_000;
    private static final int FEWEST = 10;
    private static final int MOST = 100;

    /** A word leads to a record only if so few of those sought have it. */
    private static final int RARE = 3;

    private final Corpus corpus;
    private final List<Anchor> anchors;
    private final Map<Side, int[][]> trigrams = new HashMap<>();

    private record Anchor(int left, int right, float cosine) {}

    private record Side(boolean left, List<Integer> columns) {}

    Anchors(Corpus corpus) {
        this.corpus = corpus;
        List<Anchor> nearest = nearest(corpus);
        anchors = nearest.stream()
                .sorted(Comparator.comparingDouble(anchor -> -anchor.cosine()))
                .limit(Math.max(FEWEST, Math.min(MOST, nearest.size() / 4)))
                .toList();
    }

    /** The mean share of trigrams that these columns have in common, where both have a value. */
    double agreement(List<Integer> left, List<Integer> right) {
        int[][] ones = trigrams.computeIfAbsent(new Side(true, left), this::cut);
        int[][] others = trigrams.computeIfAbsent(new Side(false, right), this::cut);
        double sum = 0;
        // One more than were seen, so that a single lucky pair does not settle it.
        int seen = 1;
        for (int at = 0; at < ones.length; at++) {
            if (ones[at].length > 0 && others[at].length > 0) {
                sum += Cut.dice(ones[at], others[at]);
                seen++;
            }
        }
        return sum / seen;
    }

    private int[][] cut(Side side) {
        return anchors.stream()
                .map(anchor -> Plain.of(corpus, side.left() ? anchor.left() : anchor.right(), side.columns()))
                .map(Cut.TRIGRAMS::terms)
                .toArray(int[][]::new);
    }

    /** For each of a sample of the smaller input, its nearest in a sample of the larger. */
    private static List<Anchor> nearest(Corpus corpus) {
        int smaller = corpus.first(1) <= corpus.size() / 2 ? 0 : 1;
        int[] sought = Sample.records(corpus, smaller, SOUGHT);
        int[] records = IntStream.concat(
                        Arrays.stream(sought), Arrays.stream(Sample.records(corpus, 1 - smaller, SEARCHED)))
                .toArray();
        Attribute whole = Attribute.wholeRecord(corpus);
        Bags words = new Bags(
                Arrays.stream(records)
                        .parallel()
                        .mapToObj(record -> whole.text(corpus, record))
                        .toArray(String[]::new),
                Cut.WORDS);
        ListMultimap<Integer, Integer> holders = ArrayListMultimap.create();
        for (int at = 0; at < sought.length; at++) {
            for (int word : words.terms(at)) {
                holders.put(word, at);
            }
        }
        Map<Integer, Anchor> best = new HashMap<>();
        for (int at = sought.length; at < records.length; at++) {
            for (int word : words.terms(at)) {
                List<Integer> few = holders.get(word);
                for (int holder : few.size() <= RARE ? few : List.<Integer>of()) {
                    Anchor found = new Anchor(
                            Math.min(records[holder], records[at]),
                            Math.max(records[holder], records[at]),
                            words.overlap(holder, at).cosine());
                    best.merge(holder, found, (old, next) -> next.cosine() > old.cosine() ? next : old);
                }
            }
        }
        return new ArrayList<>(best.values());
    }
}
