package dev.weft.mediator.review;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What spreadsheets make of text that they open and save. */
final class Rewrites {
    private static final Set<String> TRUE = Set.of("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar");
    private static final Set<String> FALSE = Set.of("false", "falsch", "faux", "falso", "onwaar");

    /** A cell of the usual width shows at least this many digits of a number. */
    private static final int SHOWN_DIGITS = 9;

    /** It shows at most this many before an exponent. */
    static final int SCIENTIFIC_DIGITS = 6;

    /** A spreadsheet keeps this many. */
    private static final int KEPT_DIGITS = 15;

    private static final int CENTURY = 100;
    private static final Pattern PADDED = Pattern.compile("(?:\\+|0)\\d+");
    private static final Pattern FULL_YEAR = Pattern.compile("\\d{4}");
    private static final CharMatcher FOREIGN = CharMatcher.ascii().negate().or(CharMatcher.is('?'));

    private Rewrites() {}

    /** Whether a spreadsheet may have turned one text into the other. */
    static boolean turns(String original, String found) {
        return isSameNumber(original, found)
                || isRounded(original, found)
                || isSameMoment(original, found)
                || (original.contains(":") && isSame(Interpretations.time(original), Interpretations.time(found)))
                || isSame(truth(original), truth(found))
                || isSameText(original, found);
    }

    /** Other line ends or accents, UTF-8 that was opened as Windows text, or a ? for what an encoding lacks. */
    private static boolean isSameText(String original, String found) {
        return normal(original).equals(normal(found))
                || found.equals(new String(original.getBytes(StandardCharsets.UTF_8), Charset.forName("windows-1252")))
                || (found.contains("?") && FOREIGN.removeFrom(original).equals(FOREIGN.removeFrom(found)));
    }

    private static String normal(String text) {
        return Normalizer.normalize(CharMatcher.whitespace().collapseFrom(text, ' '), Normalizer.Form.NFC);
    }

    /** Whether a code has become a number in a way that a person would hardly choose, as 007 becomes 7 or 7.0. */
    static boolean spoils(String original, String found) {
        return isSameNumber(original, found) && (isPadded(original) ? !isPadded(found) : found.equals(original + ".0"));
    }

    /** Whether the text is digits that a number would not give back. */
    static boolean isPadded(String text) {
        return PADDED.matcher(text).matches();
    }

    /** Whether the text is the number with zeros for all digits but those that a spreadsheet keeps. */
    static boolean isCutShort(String original, String found) {
        return found.matches("\\d{" + KEPT_DIGITS + "}0+") && isRounded(original, found);
    }

    static Optional<Boolean> truth(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return TRUE.contains(word) || FALSE.contains(word) ? Optional.of(TRUE.contains(word)) : Optional.empty();
    }

    static boolean isSameNumber(String original, String found) {
        Collection<BigDecimal> numbers = Interpretations.numbers(found).values();
        return Interpretations.numbers(original).values().stream()
                .anyMatch(number -> numbers.stream().anyMatch(other -> other.compareTo(number) == 0));
    }

    private static boolean isRounded(String original, String found) {
        for (BigDecimal shown : Interpretations.numbers(found).values()) {
            if (Interpretations.isScientific(found) || shown.precision() >= SHOWN_DIGITS) {
                BigDecimal step = shown.stripTrailingZeros().ulp();
                if (Interpretations.numbers(original).values().stream()
                        .anyMatch(number -> number.subtract(shown).abs().compareTo(step) < 0)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The usual formats show neither the seconds nor the century. */
    private static boolean isSameMoment(String original, String found) {
        List<LocalDateTime> shown =
                new ArrayList<>(Interpretations.moments(found).values());
        Interpretations.serial(found).ifPresent(shown::add);
        boolean hasCentury = FULL_YEAR.matcher(found).find();
        return Interpretations.moments(original).values().stream()
                .anyMatch(moment -> shown.stream()
                        .anyMatch(other -> asShown(moment, hasCentury).equals(asShown(other, hasCentury))));
    }

    private static LocalDateTime asShown(LocalDateTime moment, boolean withCentury) {
        return (withCentury ? moment : moment.withYear(moment.getYear() % CENTURY)).truncatedTo(ChronoUnit.MINUTES);
    }

    private static <T> boolean isSame(Optional<T> one, Optional<T> other) {
        return one.isPresent() && one.equals(other);
    }
}
