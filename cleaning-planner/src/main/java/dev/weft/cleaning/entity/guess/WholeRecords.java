package dev.weft.cleaning.entity.guess;

import static dev.weft.cleaning.entity.compare.Entries.FULL_WEIGHT;
import static dev.weft.cleaning.entity.compare.Entries.term;
import static dev.weft.cleaning.entity.compare.Entries.weight;

import dev.weft.cleaning.entity.compare.Cut;
import dev.weft.cleaning.entity.compare.Entries;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cosine of two whole records' words and trigrams. A term weighs more the rarer it is and the shorter its value. */
final class WholeRecords {
    /** A value with more terms weighs no more in all than one with this many, so that a description drowns no name. */
    private static final double FULL_VALUE = 48;

    /** Beyond this many characters in all, every record keeps the same random share of the terms. */
    private static final double MOST_CHARACTERS = 100e6;

    private static final int SAMPLE = 1000;
    private static final int SERIAL_TERMS = 8;

    /** Each record's {@link Entries}. */
    private final int[][] vectors;

    private final int[] holders;
    private final int keptTerms;

    WholeRecords(CorpusReading reading, Work work) {
        Corpus corpus = reading.corpus();
        keptTerms = (int) (Math.min(1, MOST_CHARACTERS / characters(reading)) * (1 << Cut.BITS));
        vectors = new int[corpus.size()][];
        holders = new int[1 << Math.min(Cut.BITS - 1, Integer.SIZE - Integer.numberOfLeadingZeros(corpus.size()) + 11)];
        work.inParallel(
                "Reading whole records", vectors.length, () -> record -> vectors[record] = read(reading, record));
        for (int[] vector : vectors) {
            for (int entry : vector) {
                holders[term(entry)]++;
            }
        }
        work.inParallel("Weighing whole records", vectors.length, () -> record -> weigh(vectors[record]));
    }

    private static double characters(CorpusReading reading) {
        int size = reading.corpus().size();
        int step = Math.max(1, size / SAMPLE);
        return (double) step
                * IntStream.iterate(0, record -> record < size, record -> record + step)
                        .mapToLong(
                                record -> String.join("", reading.texts(record)).length())
                        .sum();
    }

    float[] cosines(PairList pairs, Work work) {
        double[] squares = Arrays.stream(vectors)
                .mapToDouble(own -> (double) Entries.product(own, own))
                .toArray();
        float[] cosines = new float[pairs.size()];
        work.inParallel("Comparing whole records", cosines.length, () -> at -> {
            double product = (double) Entries.product(vectors[pairs.left(at)], vectors[pairs.right(at)]);
            cosines[at] = product == 0
                    ? 0
                    : (float) (product / Math.sqrt(squares[pairs.left(at)] * squares[pairs.right(at)]));
        });
        return cosines;
    }

    private int[] read(CorpusReading reading, int record) {
        IntStream.Builder entries = IntStream.builder();
        for (ColumnValues column : reading.columnsOf(record)) {
            String text = column.text(record);
            int[] trigrams = reading.isSerial(text) ? serial(text) : Cut.TRIGRAMS.terms(text);
            int[] words = Cut.WORDS.terms(text);
            int weight = (int) (FULL_WEIGHT
                    * Math.sqrt(column.weight() * Math.min(1, FULL_VALUE / (trigrams.length + words.length))));
            for (int[] terms : List.of(trigrams, words)) {
                for (int term : terms) {
                    if (term < keptTerms) {
                        entries.add(Entries.of(term & holders.length - 1, weight));
                    }
                }
            }
        }
        int[] all = entries.build().toArray();
        return Entries.vector(all, all.length);
    }

    /** In place of trigrams, as many terms that only the same numbers give: {@code Customer 17} is not like 171. */
    private static int[] serial(String text) {
        int numbers = Arrays.hashCode(Cut.NUMBERS.terms(text));
        return IntStream.range(0, Math.min(text.length(), SERIAL_TERMS))
                .map(at -> ((numbers + at) * 0x9E37_79B1) >>> (Integer.SIZE - Cut.BITS))
                .toArray();
    }

    private void weigh(int[] vector) {
        double rarest = rarity(1);
        for (int at = 0; at < vector.length; at++) {
            int term = term(vector[at]);
            vector[at] = Entries.of(term, (int) Math.ceil(weight(vector[at]) * (rarity(holders[term]) / rarest)));
        }
    }

    /** A term of one record is no rarer than one of two, since a match would share it. */
    private double rarity(int records) {
        return Math.log(1 + (double) vectors.length / Math.max(2, records));
    }
}
