package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.entity.compare.Spelling;
import java.util.List;

/**
 * How far two records say different things. A word that is misspelt, cut short or left out contradicts nothing, so
 * {@code Jon Smith} does not contradict {@code John A. Smith}, and {@code Susan Smith} does.
 */
final class Contradiction {
    private static final double MISSPELT = 0.7;

    /** What a number, a date, a category or a description counts for beside a name. */
    private static final double NO_NAME = 0.25;

    /** Such a value counts for no more letters than these. */
    private static final double FULL_VALUE = 20;

    private static final int MOST_WORDS = 200;

    private Contradiction() {}

    /** The share of its letters that stand in words which the other lacks, for the record of which that is less. */
    static double between(Reading reading, int one, int other) {
        List<String> ones = reading.texts(one);
        List<String> others = reading.texts(other);
        return Math.min(unmet(reading.columnsOf(one), ones, others), unmet(reading.columnsOf(other), others, ones));
    }

    private static double unmet(List<Column> columns, List<String> texts, List<String> others) {
        String whole = String.join(" ", others);
        String squeezed = Plain.squeezed(whole);
        List<String> theirs = Column.words(whole).limit(MOST_WORDS).toList();
        double all = 0;
        double unmet = 0;
        for (int at = 0; at < texts.size(); at++) {
            String text = texts.get(at);
            Column column = columns.get(at);
            double letter =
                    column.weight() * (column.isName(text) ? 1 : NO_NAME * Math.min(1, FULL_VALUE / text.length()));
            for (String word :
                    Column.words(text).filter(word -> !column.isUsual(word)).toList()) {
                double weight = word.length() * letter;
                all += weight;
                unmet += squeezed.contains(word) || theirs.stream().anyMatch(their -> stands(word, their)) ? 0 : weight;
            }
        }
        return all == 0 ? 0 : unmet / all;
    }

    /** A number stands only for itself. */
    private static boolean stands(String word, String other) {
        return word.chars().noneMatch(Character::isDigit)
                && (word.startsWith(other) || Spelling.likeness(word, other) >= MISSPELT);
    }
}
