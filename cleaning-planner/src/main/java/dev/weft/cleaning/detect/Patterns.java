package dev.weft.cleaning.detect;

import com.google.common.base.CharMatcher;
import dev.weft.cleaning.count.Census;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds texts that are built unlike the rest of their column. Only a column that keeps to a few patterns has a say, and
 * the punctuation of names and sentences is no pattern.
 */
final class Patterns implements Detector {
    private static final int FEWEST_ROWS = 30;

    /** A pattern of this share of the rows is one of the column's own. */
    private static final double USUAL = 0.1;

    private static final double LEAST_COVERED = 0.8;

    /** Within a pattern, lengths and capitals count only where this share of the rows is exactly alike. */
    private static final double RIGID = 0.93;

    private static final int SHORTEST_PROSE = 7;
    private static final CharMatcher SYMBOLS = CharMatcher.anyOf("@#$%^*~|\\{}<>=");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final String WORDS = "a";
    private static final Pattern NUMBER = Pattern.compile("9([.,]9)*");
    private static final Pattern THOUSANDS =
            Pattern.compile("(?<![\\d.,])[1-9]\\d{0,2}((?:[,']\\d{3}){1,5}(?![\\d,])|(?:\\.\\d{3}){1,5}(?=,\\d))");
    private static final Pattern UNGROUPED = Pattern.compile("(?<![\\d.,])\\d{4}");
    private static final Pattern DIGIT_IN_WORD = Pattern.compile("\\p{Ll}\\d+\\p{Ll}");

    /** A text with 9 for each digit, A for each capital and a for each other letter. */
    private static String exactShape(String text) {
        StringBuilder shape = new StringBuilder();
        text.codePoints()
                .forEach(c -> shape.appendCodePoint(
                        Character.isDigit(c) ? '9' : Character.isUpperCase(c) ? 'A' : Character.isLetter(c) ? 'a' : c));
        return shape.toString();
    }

    /** A text with 9 for each number and a for each run of words. One with letters and no digit is just words. */
    private static String shape(String text) {
        StringBuilder shape = new StringBuilder();
        boolean hasDigit = false;
        boolean hasLetter = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            char sort = Character.isDigit(c) ? '9' : Character.isLetter(c) ? 'a' : c;
            hasDigit |= sort == '9';
            hasLetter |= sort == 'a';
            int end = shape.length();
            if (sort == 'a' && end > 1 && shape.charAt(end - 1) == ' ' && shape.charAt(end - 2) == 'a') {
                shape.setLength(end - 1);
            } else if (end == 0 || shape.charAt(end - 1) != sort) {
                shape.append(sort);
            }
        }
        return hasLetter && !hasDigit ? WORDS : shape.toString();
    }

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (column.isText() && column.census().filled() >= FEWEST_ROWS) {
            UnaryOperator<String> plain = groupsThousands(column)
                    ? text -> THOUSANDS.matcher(text).replaceAll("9")
                    : UnaryOperator.identity();
            Map<String, List<Census.Value>> shapes =
                    group(column.values(), text -> isNumber(column, text) ? "9" : shape(plain.apply(text)));
            boolean isProse = isProse(column);
            rareShapes(shapes, column.weight(), isProse, found);
            if (!isProse) {
                additions(shapes, column, found);
            }
            straySymbols(column, found);
        }
        return found;
    }

    /** Where no long number goes without them, marks between thousands are no other pattern: $49.00 and $1,999.00. */
    private static boolean groupsThousands(Subject column) {
        return column.values().stream().anyMatch(value -> DIGITS.matchesAnyOf(value.text()))
                && column.values().stream()
                        .noneMatch(value -> UNGROUPED.matcher(value.text()).find());
    }

    /** In a column of numbers, a sign or a fraction is no other pattern. */
    private static boolean isNumber(Subject column, String text) {
        return column.lineType().isNumber() && !Double.isNaN(Outliers.position(column.lineType(), text));
    }

    /**
     * A second pattern is not one of the column's own, however common, if it is the first with more numbers added. It is
     * if the column's semantic type knows it, as a zip code with four more digits.
     */
    private static void additions(Map<String, List<Census.Value>> shapes, Subject column, Map<String, Finding> found) {
        double rows = column.weight();
        SemanticType type = column.type();
        shapes.forEach((usual, examples) -> {
            double covered = Census.weight(examples) / rows;
            if (covered < LEAST_COVERED || numbers(usual) == 0) {
                return;
            }
            Finding finding = unlike(examples.get(0).text(), 0.85, covered);
            shapes.forEach((shape, values) -> {
                if (Census.weight(values) >= USUAL * rows && shape.contains(usual) && numbers(shape) > numbers(usual)) {
                    values.stream()
                            .filter(value -> type == null || TypeInference.isMisfit(type, value.text()))
                            .forEach(value -> found.put(value.text(), finding));
                }
            });
        });
    }

    private static long numbers(String shape) {
        return NUMBER.matcher(shape).results().count();
    }

    private static void straySymbols(Subject column, Map<String, Finding> found) {
        List<Census.Value> odd = column.values().stream()
                .filter(it -> SYMBOLS.matchesAnyOf(it.text()))
                .toList();
        if (Census.weight(odd) < USUAL / 2 * column.weight()) {
            // In sentences they have their uses.
            odd.stream()
                    .filter(it -> CharMatcher.is(' ').countIn(it.text()) < 2)
                    .forEach(it -> found.putIfAbsent(
                            it.text(),
                            new Finding(Finding.Kind.PATTERN, 0.75, "holds a symbol that is rare in its column")));
        }
    }

    private static void rareShapes(
            Map<String, List<Census.Value>> shapes, double rows, boolean isProse, Map<String, Finding> found) {
        List<List<Census.Value>> usual = shapes.values().stream()
                .filter(it -> Census.weight(it) >= USUAL * rows)
                .toList();
        double covered = usual.stream().mapToDouble(Census::weight).sum() / rows;
        if (covered < LEAST_COVERED) {
            return;
        }
        boolean isWords = isProse || 2 * Census.weight(shapes.getOrDefault(WORDS, List.of())) > rows;
        String example = usual.get(0).get(0).text();
        for (List<Census.Value> values : shapes.values()) {
            if (Census.weight(values) >= USUAL * rows) {
                continue;
            }
            for (Census.Value value : values) {
                // Names and titles hold numbers by right, though not inside a word, and not alone.
                if (!isWords || DIGIT_IN_WORD.matcher(value.text()).find() || hasNoLetter(value, usual)) {
                    found.put(value.text(), unlike(example, usual.size() == 1 ? 0.85 : 0.6, covered));
                }
            }
        }
        if (usual.size() == 1 && !isWords) {
            rareLengths(usual.get(0), found);
        }
    }

    /** Whether values are several words, and these vary as much as the numbers among them, as in addresses. */
    private static boolean isProse(Subject column) {
        long wordings = column.values().stream()
                .map(value -> CharMatcher.forPredicate(Character::isLetter)
                        .or(CharMatcher.is(' '))
                        .retainFrom(value.text())
                        .strip())
                .filter(words -> words.length() >= SHORTEST_PROSE && words.contains(" "))
                .distinct()
                .count();
        return 3 * wordings > column.values().size();
    }

    private static boolean hasNoLetter(Census.Value value, List<List<Census.Value>> usual) {
        return usual.size() == 1 && value.text().chars().noneMatch(Character::isLetter);
    }

    private static void rareLengths(List<Census.Value> values, Map<String, Finding> found) {
        Map<String, List<Census.Value>> shapes = group(values, Patterns::exactShape);
        List<Census.Value> usual = Collections.max(shapes.values(), Comparator.comparingDouble(Census::weight));
        double covered = Census.weight(usual) / Census.weight(values);
        if (covered >= RIGID && usual.size() > 1) {
            Finding finding = unlike(usual.get(0).text(), 0.75, covered);
            shapes.values().stream()
                    .filter(others -> !others.get(0).equals(usual.get(0)))
                    .flatMap(List::stream)
                    .forEach(value -> found.put(value.text(), finding));
        }
    }

    private static Finding unlike(String example, double error, double covered) {
        return new Finding(
                Finding.Kind.PATTERN,
                error * covered * covered,
                "not built like most of its column, such as " + Finding.quoted(example));
    }

    private static Map<String, List<Census.Value>> group(List<Census.Value> values, UnaryOperator<String> shape) {
        return values.stream()
                .collect(Collectors.groupingBy(it -> shape.apply(it.text()), LinkedHashMap::new, Collectors.toList()));
    }
}
