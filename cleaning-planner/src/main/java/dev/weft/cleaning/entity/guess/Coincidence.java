package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Cut;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the pairs that agree only as rows like theirs do by chance, such as two orders of one customer on one day. The
 * frequencies of the values on which a pair agrees say how many such pairs independent columns would give. Pairs are
 * kept as far as there are many more than that, by the procedure of Benjamini and Hochberg.
 */
final class Coincidence {
    /** The share of the kept pairs that chance may explain. */
    private static final double TOLERATED = 0.1;

    /** The share of a value's trigrams that the other record must have, where values repeat and where they do not. */
    private static final double SAME_VALUE = 0.6;

    private static final double SAME_NAME = 0.3;

    private final Corpus corpus;
    private final Originals originals;
    private final List<List<Tally>> tallies;

    /** For each input and column, the repeating columns that determine it. */
    private final int[][][] determiners;

    private final double allPairs;

    Coincidence(Corpus corpus, Originals originals, List<List<Tally>> tallies) {
        this.corpus = corpus;
        this.originals = originals;
        this.tallies = tallies;
        determiners = tallies.stream().map(Coincidence::determiners).toArray(int[][][]::new);
        double all = (double) originals.all().count();
        double lefts = (double)
                originals.all().filter(record -> corpus.inputOf(record) == 0).count();
        allPairs = corpus.links() ? lefts * (all - lefts) : all * (all - 1) / 2;
    }

    /** Those of some places among the pairs that chance explains. */
    IntStream among(PairList pairs, int[] places, Work work) {
        double[] expected = new double[places.length];
        work.inParallel("Ruling out coincidences", places.length, () -> i -> {
            int left = pairs.left(places[i]);
            int right = pairs.right(places[i]);
            List<String> lefts = texts(left);
            List<String> rights = texts(right);
            expected[i] = allPairs * Math.min(chance(left, lefts, rights), chance(right, rights, lefts));
        });
        double[] counted = IntStream.range(0, places.length)
                .filter(i -> isCounted(pairs.left(places[i]), pairs.right(places[i])))
                .mapToDouble(i -> expected[i])
                .sorted()
                .toArray();
        int kept = counted.length;
        while (kept > 0 && counted[kept - 1] > TOLERATED * kept) {
            kept--;
        }
        double most = TOLERATED * kept;
        return IntStream.range(0, places.length).filter(i -> expected[i] > most).map(i -> places[i]);
    }

    /** A run of copies counts as one pair. */
    private boolean isCounted(int left, int right) {
        return originals.has(left) && (originals.has(right) || (originals.of(right) == left && right == left + 1));
    }

    private List<String> texts(int record) {
        return tallies.get(corpus.inputOf(record)).stream()
                .map(tally -> tally.text(record))
                .toList();
    }

    /** The chance that a record has as many of this one's values as the other has. None if they share a name. */
    private double chance(int record, List<String> own, List<String> others) {
        int input = corpus.inputOf(record);
        List<Tally> columns = tallies.get(input);
        int[] trigrams = Cut.TRIGRAMS.terms(String.join(" ", others));
        boolean[] agrees = new boolean[own.size()];
        for (int column = 0; column < agrees.length; column++) {
            Tally tally = columns.get(column);
            String text = own.get(column);
            double needed = tally.repeats() ? SAME_VALUE : SAME_NAME;
            agrees[column] = !text.isEmpty()
                    && (others.contains(text) || share(text, trigrams) >= (tally.isWorded() ? needed : 1));
            if (agrees[column] && tally.isWorded() && !tally.repeats()) {
                return 0;
            }
        }
        return IntStream.range(0, agrees.length)
                .filter(column -> agrees[column]
                        && Arrays.stream(determiners[input][column]).noneMatch(by -> agrees[by]))
                .mapToDouble(column -> columns.get(column).chance(record))
                .reduce(1, (one, other) -> one * other);
    }

    private static double share(String text, int[] trigrams) {
        int[] own = Cut.TRIGRAMS.terms(text);
        return (double) Arrays.stream(own)
                        .filter(term -> Arrays.binarySearch(trigrams, term) >= 0)
                        .count()
                / own.length;
    }

    /** Of two columns that determine each other, the earlier counts. */
    private static int[][] determiners(List<Tally> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(column -> IntStream.range(0, columns.size())
                        .filter(by -> by != column
                                && columns.get(by).repeats()
                                && columns.get(by).determines(columns.get(column))
                                && (by < column || !columns.get(column).determines(columns.get(by))))
                        .toArray())
                .toArray(int[][]::new);
    }
}
