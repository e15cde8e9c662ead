package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Cut;
import dev.weft.cleaning.entity.compare.Plain;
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

    private final CorpusReading reading;

    /** For each input and column, the repeating columns that determine it. */
    private final int[][][] determiners;

    private final double allPairs;

    Coincidence(CorpusReading reading) {
        this.reading = reading;
        Corpus corpus = reading.corpus();
        determiners = IntStream.range(0, corpus.inputs().size())
                .mapToObj(input -> determiners(reading.columns(input)))
                .toArray(int[][][]::new);
        double all = (double) reading.originals().count();
        double lefts = (double) reading.originals()
                .filter(record -> corpus.inputOf(record) == 0)
                .count();
        allPairs = corpus.links() ? lefts * (all - lefts) : all * (all - 1) / 2;
    }

    /** Those of some places among the pairs that chance explains. */
    IntStream among(PairList pairs, int[] places, Work work) {
        double[] expected = new double[places.length];
        work.inParallel("Ruling out coincidences", places.length, () -> i -> {
            int left = pairs.left(places[i]);
            int right = pairs.right(places[i]);
            List<String> lefts = reading.texts(left);
            List<String> rights = reading.texts(right);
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
        return reading.isOriginal(left)
                && (reading.isOriginal(right) || (reading.original(right) == left && right == left + 1));
    }

    /** The chance that a record has as many of this one's values as the other has. None if they share a name. */
    private double chance(int record, List<String> own, List<String> others) {
        int input = reading.corpus().inputOf(record);
        List<ColumnValues> columns = reading.columns(input);
        int[] trigrams = Cut.TRIGRAMS.terms(String.join(" ", others));
        List<String> values = others.stream().map(Plain::squeezed).toList();
        boolean[] agrees = new boolean[own.size()];
        for (int at = 0; at < agrees.length; at++) {
            ColumnValues column = columns.get(at);
            String text = own.get(at);
            double needed = column.repeats() ? SAME_VALUE : SAME_NAME;
            agrees[at] = !text.isEmpty()
                    && (values.contains(Plain.squeezed(text))
                            || share(text, trigrams) >= (column.isWorded() ? needed : 1));
            if (agrees[at] && column.names()) {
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
    private static int[][] determiners(List<ColumnValues> columns) {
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
