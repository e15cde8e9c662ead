package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.text.Respellings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds texts whose use of capitals is unlike that of nearly all their column. */
final class Capitals implements Detector {

    private static final int FEWEST_ROWS = 30;
    private static final double NEARLY_ALL = 0.9;

    /** Among names and sentences, fewer capitals than this are as likely an acronym. */
    private static final int FEWEST_CAPITALS = 8;

    private static final int FEWEST_LETTERS = 4;

    private enum Style {
        UPPER,
        LOWER,
        MIXED,
        /** Too few letters to tell. */
        NONE;

        static Style of(String text) {
            int upper = 0;
            int lower = 0;
            for (int at = 0; at < text.length(); at++) {
                char c = text.charAt(at);
                upper += Character.isUpperCase(c) ? 1 : 0;
                // It has no capital in common use.
                lower += Character.isLowerCase(c) && c != 'ß' ? 1 : 0;
            }
            return upper + lower < FEWEST_LETTERS ? NONE : lower == 0 ? UPPER : upper == 0 ? LOWER : MIXED;
        }
    }

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.isText() || column.census().filled() < FEWEST_ROWS) {
            return found;
        }
        Map<Style, List<Census.Value>> styles = new EnumMap<>(Style.class);
        column.values()
                .forEach(value -> styles.computeIfAbsent(Style.of(value.text()), unused -> new ArrayList<>())
                        .add(value));
        styles.remove(Style.NONE);
        double all = styles.values().stream().mapToDouble(Census::weight).sum();
        Style usual = styles.keySet().stream()
                .filter(style -> Census.weight(styles.getOrDefault(style, List.of()))
                        >= Math.max(NEARLY_ALL * all, column.weight() / 2))
                .findAny()
                .orElse(Style.NONE);
        styles.forEach((style, values) -> values.stream()
                .filter(value -> usual != Style.NONE && style != usual && isOdd(value, style, usual))
                .forEach(value -> found.put(value.text(), finding(value.text(), usual))));
        return found;
    }

    /** A value that many rows have is a name that is written so. */
    private static boolean isOdd(Census.Value value, Style style, Style usual) {
        String text = value.text();
        if (value.rows() > 2 || usual != Style.MIXED) {
            return value.rows() <= 2;
        }
        long capitals = text.chars().filter(Character::isUpperCase).count();
        return style == Style.LOWER
                ? Character.isLowerCase(text.charAt(0))
                : capitals >= FEWEST_CAPITALS && 4 * capitals >= 3L * text.length();
    }

    private static Finding finding(String text, Style usual) {
        String meant = usual == Style.UPPER
                ? text.toUpperCase(Locale.ROOT)
                : usual == Style.LOWER ? text.toLowerCase(Locale.ROOT) : Respellings.capitalised(text);
        return new Finding(
                Finding.Kind.PATTERN,
                0.7,
                "uses capitals unlike nearly all of its column",
                new Finding.Repair(meant, 0.7));
    }
}
