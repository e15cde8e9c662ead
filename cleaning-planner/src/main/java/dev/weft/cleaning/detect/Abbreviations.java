package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.Census;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds a word among the codes that stand for such words, as "female" among "F" and "M", and a code among words. */
final class Abbreviations implements Detector {

    private static final int FEWEST_ROWS = 30;
    private static final int MOST_CATEGORIES = 100;
    private static final int LONGEST_CODE = 3;
    private static final int TIMES_RARER = 4;
    private static final double MOST = 0.8;

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.isText()
                || column.census().filled() < FEWEST_ROWS
                || column.census().distinct() > MOST_CATEGORIES) {
            return found;
        }
        for (int length = 1; length <= LONGEST_CODE; length++) {
            List<Census.Value> codes = ofLength(column, length, length);
            if (Census.weight(codes) >= MOST * column.weight()) {
                List<Census.Value> words = ofLength(column, length + 1, Integer.MAX_VALUE).stream()
                        .filter(it -> !isCode(it.text()))
                        .toList();
                pair(words, codes, found);
            }
        }
        List<Census.Value> words = ofLength(column, LONGEST_CODE + 1, Integer.MAX_VALUE);
        if (Census.weight(words) >= MOST * column.weight()) {
            List<Census.Value> codes = ofLength(column, 1, LONGEST_CODE).stream()
                    .filter(it -> isCode(it.text()))
                    .toList();
            pair(codes, words, found);
        }
        return found;
    }

    /** A code may be longer than the others of its column, as "AB" is among blood groups. */
    private static boolean isCode(String text) {
        return text.length() == 1
                || (text.length() <= LONGEST_CODE && text.chars().allMatch(Character::isUpperCase));
    }

    private static List<Census.Value> ofLength(Subject column, int shortest, int longest) {
        return column.values().stream()
                .filter(it -> it.text().length() >= shortest && it.text().length() <= longest)
                .filter(it -> it.text().chars().allMatch(c -> Character.isLetter(c) || c == ' '))
                .toList();
    }

    private static void pair(List<Census.Value> odd, List<Census.Value> usual, Map<String, Finding> found) {
        for (Census.Value value : odd) {
            List<Census.Value> meant = usual.stream()
                    .filter(it -> it.rows() >= TIMES_RARER * value.rows())
                    .filter(it -> standsFor(it.text(), value.text()) || standsFor(value.text(), it.text()))
                    .toList();
            if (meant.size() == 1) {
                String text = meant.get(0).text();
                String why = "most of its column would write this as " + Finding.quoted(text);
                found.put(value.text(), new Finding(Finding.Kind.NOTATION, 0.8, why, new Finding.Repair(text, 0.9)));
            }
        }
    }

    /** Whether a code is the start of some words, or their initials. */
    private static boolean standsFor(String code, String words) {
        String brief = code.toLowerCase(Locale.ROOT);
        String full = words.toLowerCase(Locale.ROOT);
        return full.startsWith(brief) || full.replaceAll("(\\S)\\S* *", "$1").equals(brief);
    }
}
