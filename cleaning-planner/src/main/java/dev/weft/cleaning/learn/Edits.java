package dev.weft.cleaning.learn;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the edits that explain one correction. */
final class Edits {
    /** Longer texts are prose, which no edit is learned from or tried on. */
    static final int LONGEST = 500;

    private static final int SHORTEST_CODE = 6;

    private Edits() {}

    /** What is left of two texts without their common start and end. */
    record Difference(String from, String to) {
        static Difference of(String was, String value) {
            int start = Strings.commonPrefix(was, value).length();
            int end = Strings.commonSuffix(was.substring(start), value.substring(start))
                    .length();
            return new Difference(
                    was.substring(start, was.length() - end), value.substring(start, value.length() - end));
        }
    }

    static List<Edit> explaining(String was, String value, ColumnCounts column) {
        if (was.isEmpty() || value.isEmpty() || Math.max(was.length(), value.length()) > LONGEST) {
            return List.of();
        }
        List<Edit> edits = new ArrayList<>(List.of(Edit.Tidy.values()));
        edits.add(new Edit.Respell());
        edits.add(new Edit.Pad(value.length()));
        edits.add(new Edit.Sixtieths(value.replaceFirst("^[0-9]+", "")));
        addNumerals(edits, value);
        addParts(edits, ValueShape.tokens(was), ValueShape.tokens(value));
        addReplacements(edits, was, value);
        if (value.chars().filter(Character::isDigit).count() >= SHORTEST_CODE) {
            edits.add(new Edit.Punctuate(value.replaceAll(Edit.Punctuate.SIGNIFICANT, "#")));
        }
        Reformat.between(was, value).forEach(edits::add);
        Rearrange.explaining(was, value).forEach(edits::add);
        return edits.stream()
                .filter(edit -> edit.apply(was, column).equals(value))
                .toList();
    }

    private static void addNumerals(List<Edit> edits, String value) {
        if (!value.matches("-?[0-9]+(\\.[0-9]+)?")) {
            return;
        }
        int decimals = value.contains(".") ? value.length() - value.indexOf('.') - 1 : 0;
        for (int written : new int[] {-1, decimals}) {
            edits.add(new Edit.Numeral(false, written, false));
            edits.add(new Edit.Numeral(false, written, true));
            edits.add(new Edit.Numeral(true, written, false));
        }
    }

    private static void addParts(List<Edit> edits, List<String> was, List<String> value) {
        int start = Collections.indexOfSubList(was, value);
        if (start < 0) {
            return;
        }
        List<String> prefix = was.subList(0, start);
        List<String> suffix = was.subList(start + value.size(), was.size());
        edits.add(new Edit.Strip(prefix, suffix, true));
        edits.add(new Edit.Strip(ValueShape.kinds(prefix), ValueShape.kinds(suffix), false));
        edits.add(new Edit.Keep(ValueShape.kinds(value), false));
        edits.add(new Edit.Keep(ValueShape.kinds(value), true));
    }

    private static void addReplacements(List<Edit> edits, String was, String value) {
        Difference difference = Difference.of(was, value);
        addReplacement(edits, difference.from(), difference.to(), false, was);
        if (was.length() == value.length()) {
            IntStream.range(0, was.length())
                    .filter(i -> was.charAt(i) != value.charAt(i))
                    .findFirst()
                    .ifPresent(i -> {
                        addReplacement(edits, was.substring(i, i + 1), value.substring(i, i + 1), false, was);
                        if (!Character.isDigit(was.charAt(i))) {
                            edits.add(new Edit.Restore(was.charAt(i)));
                        }
                    });
        }
        was.codePoints()
                .filter(character -> value.indexOf(character) < 0 && !Character.isLetterOrDigit(character))
                .distinct()
                .forEach(character -> edits.add(new Edit.Replace(Character.toString(character), "", false)));
        List<String> lost = new ArrayList<>(List.of(was.split(" ")));
        List<String> gained = new ArrayList<>(List.of(value.split(" ")));
        List.copyOf(lost).stream().filter(gained::remove).forEach(lost::remove);
        if (lost.size() == 1 && gained.size() == 1) {
            addReplacement(edits, lost.get(0), gained.get(0), true, was);
        }
    }

    /** One number in place of another, or one whole value, says nothing of how values are written. */
    private static void addReplacement(List<Edit> edits, String from, String to, boolean whole, String was) {
        if (!from.isEmpty() && !from.equals(was) && !(from + to).matches("[0-9.]*[0-9][0-9.]*")) {
            edits.add(new Edit.Replace(from, to, whole));
        }
    }
}
