package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.EditDistance;
import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.text.Respellings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far two records say different things. A word that is misspelt, abbreviated or left out contradicts nothing, so
 * {@code Jon Smith} does not contradict {@code John A. Smith}, and {@code Susan Smith} does.
 */
final class Contradiction {
    private static final double MISSPELT = 0.7;

    /** What a number, a date, a category or a description counts for beside a name. */
    private static final double NO_NAME = 0.25;

    /** Such a value counts for no more letters than these. */
    private static final double FULL_VALUE = 20;

    private static final int MOST_WORDS = 200;

    private final Side one;
    private final Side other;

    Contradiction(CorpusReading reading, int one, int other) {
        this.one = new Side(reading, one);
        this.other = new Side(reading, other);
    }

    /** From 0 to 1: the share of its letters that stand in words which the other lacks, for the record with less. */
    double degree() {
        return namesDiffer() ? 1 : Math.min(one.unmetBy(other), other.unmetBy(one));
    }

    /** Whether each record's name opens with a word that the other lacks, as with two people in one household. */
    boolean namesDiffer() {
        return one.opensUnmetBy(other) && other.opensUnmetBy(one);
    }

    private static final class Side {
        private final List<ColumnValues> columns;
        private final List<String> texts;
        private final String squeezed;
        private final List<String> words;

        Side(CorpusReading reading, int record) {
            columns = reading.columnsOf(record);
            texts = reading.texts(record);
            String whole = String.join(" ", texts);
            squeezed = Plain.squeezed(whole);
            words = ColumnValues.words(whole).limit(MOST_WORDS).toList();
        }

        double unmetBy(Side other) {
            double all = 0;
            double unmet = 0;
            for (int at = 0; at < texts.size(); at++) {
                String text = texts.get(at);
                ColumnValues column = columns.get(at);
                double letter =
                        column.weight() * (column.isName(text) ? 1 : NO_NAME * Math.min(1, FULL_VALUE / text.length()));
                for (String word : tellingWords(at)) {
                    all += word.length() * letter;
                    unmet += other.has(word) ? 0 : word.length() * letter;
                }
            }
            return all == 0 ? 0 : unmet / all;
        }

        /** The name is taken to stand in the first column that can hold one. */
        boolean opensUnmetBy(Side other) {
            return IntStream.range(0, columns.size())
                    .filter(at -> columns.get(at).mayNameRecords())
                    .limit(1)
                    .mapToObj(this::tellingWords)
                    .anyMatch(name -> !name.isEmpty() && !other.has(name.get(0)));
        }

        private List<String> tellingWords(int at) {
            return ColumnValues.words(texts.get(at))
                    .filter(word -> !columns.get(at).isUsual(word))
                    .toList();
        }

        /** A number stands only for itself. */
        private boolean has(String word) {
            return squeezed.contains(word)
                    || (!ColumnValues.hasDigit(word)
                            && words.stream()
                                    .anyMatch(own -> Respellings.abbreviates(own, word)
                                            || Respellings.abbreviates(word, own)
                                            || EditDistance.likeness(word, own) >= MISSPELT));
        }
    }
}
