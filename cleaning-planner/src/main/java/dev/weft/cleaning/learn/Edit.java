package dev.weft.cleaning.learn;

import com.google.common.base.Strings;
import dev.weft.cleaning.text.Respellings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A way to mend a value that may hold for others. {@link Edits} finds those that explain a correction. */
interface Edit {
    /** The mended value, or the same one where the edit does not apply. */
    String apply(String value, ColumnCounts column);

    /** The chance that its result is the one meant, where it could have made others of the same value. */
    default double certainty(String value, String edited, ColumnCounts column) {
        return 1;
    }

    /** Edits with nothing to learn but whether they hold. */
    enum Tidy implements Edit {
        UPPER(text -> text.toUpperCase(Locale.ROOT)),
        LOWER(text -> text.toLowerCase(Locale.ROOT)),
        TITLE(Respellings::capitalised),
        SPACES(text -> text.replaceAll("[\\s\\h]+", " ").strip()),
        ACCENTS(text -> Normalizer.normalize(
                Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", ""), Normalizer.Form.NFC)),
        ENCODING(text -> Respellings.ungarbled(text).orElse(text));

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        private final UnaryOperator<String> change;

        Tidy(UnaryOperator<String> change) {
            this.change = change;
        }

        @Override
        public String apply(String value, ColumnCounts column) {
            return change.apply(value);
        }
    }

    /** Drops these tokens from the ends; or, unless literal, any tokens of their kinds. */
    record Strip(List<String> prefix, List<String> suffix, boolean literal) implements Edit {
        @Override
        public String apply(String value, ColumnCounts column) {
            List<String> tokens = ValueShape.tokens(value);
            List<String> seen = literal ? tokens : ValueShape.kinds(tokens);
            int end = tokens.size() - suffix.size();
            boolean fits = prefix.size() < end
                    && seen.subList(0, prefix.size()).equals(prefix)
                    && seen.subList(end, seen.size()).equals(suffix);
            return fits ? String.join("", tokens.subList(prefix.size(), end)) : value;
        }
    }

    /** Keeps the first or last part that has these kinds of token. Mere words must be a value of the column. */
    record Keep(List<String> kinds, boolean last) implements Edit {
        @Override
        public String apply(String value, ColumnCounts column) {
            List<String> tokens = ValueShape.tokens(value);
            List<String> seen = ValueShape.kinds(tokens);
            int start = last ? Collections.lastIndexOfSubList(seen, kinds) : Collections.indexOfSubList(seen, kinds);
            if (start < 0) {
                return value;
            }
            String part = String.join("", tokens.subList(start, start + kinds.size()));
            return kinds.contains("9") || column.count(part) > column.count(value) ? part : value;
        }
    }

    /** Replaces a text wherever it stands, or only where it is no part of a longer word or number. */
    record Replace(String from, String to, boolean whole) implements Edit {
        @Override
        public String apply(String value, ColumnCounts column) {
            if (!whole || !value.contains(from)) {
                return value.replace(from, to);
            }
            return value.replaceAll(
                    "(?<![\\p{L}\\p{N}])" + Pattern.quote(from) + "(?![\\p{L}\\p{N}])", Matcher.quoteReplacement(to));
        }
    }

    /**
     * Keeps a value's only number, without the noise of binary fractions.
     *
     * @param decimals how many to write, or -1 for as few as are needed
     * @param percent whether a number before a percent sign becomes a fraction
     */
    record Numeral(boolean decimalComma, int decimals, boolean percent) implements Edit {
        private static final Pattern WITH_POINT =
                Pattern.compile("[^0-9]*?(-?(?:[0-9]{1,3}(?:[, '][0-9]{3})+|[0-9]*)(?:\\.[0-9]+|(?<=[0-9])))[^0-9]*");
        private static final MathContext WITHOUT_NOISE = new MathContext(12);

        @Override
        public String apply(String value, ColumnCounts column) {
            Matcher match =
                    WITH_POINT.matcher(decimalComma ? value.replace('.', ' ').replace(',', '.') : value);
            if (!match.matches() || (decimalComma && !value.contains(","))) {
                return value;
            }
            BigDecimal number = new BigDecimal(match.group(1).replaceAll("[, ']", ""));
            if (number.scale() > WITHOUT_NOISE.getPrecision() / 2) {
                number = number.round(WITHOUT_NOISE);
            }
            if (percent && value.contains("%")) {
                number = number.movePointLeft(2);
            }
            return (decimals < 0 ? number.stripTrailingZeros() : number.setScale(decimals, RoundingMode.HALF_UP))
                    .toPlainString();
        }
    }

    /** Counts two numbers, such as hours and minutes, in the smaller unit, and writes a text after it. */
    record Sixtieths(String unit) implements Edit {
        private static final Pattern PAIR = Pattern.compile("([0-9]{1,4})[^0-9.,][^0-9]{0,9}([0-5]?[0-9])[^0-9]*");

        @Override
        public String apply(String value, ColumnCounts column) {
            Matcher pair = PAIR.matcher(value);
            return pair.matches()
                    ? (60 * Integer.parseInt(pair.group(1)) + Integer.parseInt(pair.group(2))) + unit
                    : value;
        }
    }

    /** Gives a code back the zeros that it lost as a number. */
    record Pad(int width) implements Edit {
        @Override
        public String apply(String value, ColumnCounts column) {
            return value.matches("[0-9]+") ? Strings.padStart(value, width, '0') : value;
        }
    }

    /** Lays a value's letters and digits into a mask such as {@code (###) ###-####}, if there are as many. */
    record Punctuate(String mask) implements Edit {
        static final String SIGNIFICANT = "[\\p{L}\\p{N}]";

        @Override
        public String apply(String value, ColumnCounts column) {
            int[] characters =
                    value.codePoints().filter(Character::isLetterOrDigit).toArray();
            if (characters.length != mask.chars().filter(place -> place == '#').count()) {
                return value;
            }
            StringBuilder laid = new StringBuilder();
            int next = 0;
            for (int place : mask.codePoints().toArray()) {
                laid.appendCodePoint(place == '#' ? characters[next++] : place);
            }
            return laid.toString();
        }
    }

    /** Takes a character to stand for lost ones, and restores them from a commoner value or from commoner words. */
    record Restore(char mark) implements Edit {
        @Override
        public String apply(String value, ColumnCounts column) {
            return value.indexOf(mark) < 0 ? value : fromColumn(value, mark, column, 2, this::hides);
        }

        @Override
        public double certainty(String value, String edited, ColumnCounts column) {
            return column.shareAmong(edited, other -> other.indexOf(mark) < 0 && hides(value, other));
        }

        private boolean hides(String marked, String text) {
            if (marked.length() != text.length()) {
                return false;
            }
            for (int i = 0; i < text.length(); i++) {
                if (marked.charAt(i) != mark && marked.charAt(i) != text.charAt(i)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Takes a commoner value, or commoner words, one slip of the hand away. Numbers are left alone. */
    record Respell() implements Edit {
        private static final int SHORTEST = 5;
        private static final int FAR_COMMONER = 5;

        @Override
        public String apply(String value, ColumnCounts column) {
            return fromColumn(value, 'a', column, FAR_COMMONER, Respell::isSlip);
        }

        @Override
        public double certainty(String value, String edited, ColumnCounts column) {
            return column.shareAmong(
                    edited, other -> column.count(other) >= FAR_COMMONER * column.count(value) && isSlip(value, other));
        }

        private static boolean isSlip(String typed, String meant) {
            if (meant.length() < SHORTEST || Math.abs(typed.length() - meant.length()) > 1) {
                return false;
            }
            Edits.Difference slip = Edits.Difference.of(typed, meant);
            String from = slip.from();
            boolean swapped = from.length() == 2 && slip.to().equals("" + from.charAt(1) + from.charAt(0));
            return (swapped || (from.length() <= 1 && slip.to().length() <= 1))
                    && (from + slip.to()).chars().noneMatch(Character::isDigit);
        }
    }

    /** @param letter counts as part of a word, whatever it is */
    private static String fromColumn(
            String value, char letter, ColumnCounts column, int times, BiPredicate<String, String> standsFor) {
        String whole = column.commonerValue(value, times, other -> standsFor.test(value, other));
        if (!whole.equals(value)) {
            return whole;
        }
        StringBuilder mended = new StringBuilder();
        int start = 0;
        for (int end = 0; end <= value.length(); end++) {
            if (end == value.length() || !(Character.isLetter(value.charAt(end)) || value.charAt(end) == letter)) {
                String word = value.substring(start, end);
                mended.append(
                                word.length() > 2
                                        ? column.commonerWord(word, times, other -> standsFor.test(word, other))
                                        : word)
                        .append(value, end, Math.min(end + 1, value.length()));
                start = end + 1;
            }
        }
        return mended.toString();
    }
}
