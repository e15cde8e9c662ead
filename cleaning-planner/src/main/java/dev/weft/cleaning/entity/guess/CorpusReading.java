package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A corpus as the guess reads it. The first of a run of identical records is its original, and statistics count only
 * originals, so that copies cannot sway them.
 */
final class CorpusReading {
    private final Corpus corpus;
    private final int[] firsts;
    private final List<List<ColumnValues>> columns;

    CorpusReading(Corpus corpus, Alignment alignment) {
        this.corpus = corpus;
        firsts = new int[corpus.size()];
        for (int record = 0; record < firsts.length; record++) {
            firsts[record] = corpus.isCopy(record) ? firsts[record - 1] : record;
        }
        columns = IntStream.range(0, corpus.inputs().size())
                .mapToObj(input -> read(input, alignment.attributes()))
                .toList();
    }

    private List<ColumnValues> read(int input, List<Attribute> attributes) {
        int[] records =
                originals().filter(record -> corpus.inputOf(record) == input).toArray();
        List<Integer> partnered = attributes.stream()
                .flatMap(attribute -> (input == 0 ? attribute.left() : attribute.right()).stream())
                .toList();
        return IntStream.range(0, corpus.inputs().get(input).columns().size())
                .parallel()
                .mapToObj(place -> new ColumnValues(corpus, records, place, partnered.contains(place)))
                .toList();
    }

    Corpus corpus() {
        return corpus;
    }

    int original(int record) {
        return firsts[record];
    }

    boolean isOriginal(int record) {
        return firsts[record] == record;
    }

    IntStream originals() {
        return IntStream.range(0, firsts.length).filter(this::isOriginal);
    }

    List<ColumnValues> columns(int input) {
        return columns.get(input);
    }

    List<ColumnValues> columnsOf(int record) {
        return columns(corpus.inputOf(record));
    }

    /** Whether a value is of a series in either input, so that both sides read it alike. */
    boolean isSerial(String text) {
        for (List<ColumnValues> ofInput : columns) {
            for (ColumnValues column : ofInput) {
                if (column.isSerial(text)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A record's values as plain text. */
    List<String> texts(int record) {
        return columnsOf(record).stream().map(column -> column.text(record)).toList();
    }
}
