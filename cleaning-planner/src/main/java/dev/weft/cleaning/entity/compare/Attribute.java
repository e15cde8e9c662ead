package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Columns that say the same thing of a record. Several on one side are read as one text. With one input, both sides are
 * the same.
 *
 * @param name such as {@code title}, or {@code name ~ first + last}
 * @param left places among the left input's columns
 */
public record Attribute(String name, Kind kind, List<Integer> left, List<Integer> right) {
    /** How much of a value is read where it is compared alone, and so cannot drown the others. */
    private static final int LONGEST = 2000;

    /** What the values are, which decides how they are measured. */
    public enum Kind {
        /** A word or two, such as a surname or a phone number. */
        SHORT_TEXT,
        TEXT,
        NUMBER,
        DATE,
        /** All columns, also those without a partner. It finds values that stand in the wrong column. */
        RECORD
    }

    static Attribute wholeRecord(Corpus corpus) {
        return new Attribute(
                "whole record",
                Kind.RECORD,
                all(corpus, 0),
                all(corpus, corpus.inputs().size() - 1));
    }

    /** The places of the columns in the record's own input. */
    public List<Integer> columns(Corpus corpus, int record) {
        return corpus.inputOf(record) == 0 ? left : right;
    }

    String text(Corpus corpus, int record) {
        List<Integer> columns = columns(corpus, record);
        return kind == Kind.RECORD ? Plain.of(corpus, record, columns) : Plain.of(corpus, record, columns, LONGEST);
    }

    /** The {@link Plain} text of every record. */
    String[] texts(Corpus corpus) {
        String[] texts = new String[corpus.size()];
        Arrays.parallelSetAll(texts, record -> text(corpus, record));
        return texts;
    }

    /** The record's number or day, or NaN. */
    double quantity(Corpus corpus, int record) {
        String value = corpus.value(record, columns(corpus, record).get(0));
        return kind == Kind.DATE ? Quantities.day(value) : Quantities.number(value);
    }

    private static List<Integer> all(Corpus corpus, int input) {
        return IntStream.range(0, corpus.inputs().get(input).columns().size())
                .boxed()
                .toList();
    }
}
