package dev.weft.adapters.files.text;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The characters that may part a file's fields, from the least likely to occur inside a field to the most. */
enum Delimiter {
    TAB('\t', "tabs"),
    PIPE('|', "pipes"),
    SEMICOLON(';', "semicolons"),
    COMMA(',', "commas");

    private static final int FIRST_ROWS = 1000;

    final char character;
    final String plural;

    Delimiter(char character, String plural) {
        this.character = character;
        this.plural = plural;
    }

    /** How evenly a delimiter cuts the rows: {@code share} of them have the {@code usualWidth}. */
    private record Fit(Delimiter delimiter, int firstWidth, int usualWidth, double share) {}

    /** The one that cuts the rows most evenly. The first rows rule some out, and the whole file decides among the rest. */
    static Delimiter of(TableFile file, Charset encoding) {
        List<Fit> fits = Stream.of(values())
                .map(delimiter -> delimiter.fit(file, encoding, FIRST_ROWS))
                .filter(fit -> fit.firstWidth() > 1 || fit.usualWidth() > 1)
                .toList();
        return fits.stream()
                .map(fit -> fits.size() == 1 ? fit : fit.delimiter().fit(file, encoding, Integer.MAX_VALUE))
                .max(Comparator.<Fit, Boolean>comparing(fit -> fit.usualWidth() > 1)
                        .thenComparing(fit -> fit.firstWidth() >= fit.usualWidth())
                        .thenComparingDouble(Fit::share)
                        .thenComparingInt(Fit::usualWidth))
                .map(Fit::delimiter)
                .orElse(COMMA);
    }

    private Fit fit(TableFile file, Charset encoding, int limit) {
        Multiset<Integer> widths = HashMultiset.create();
        int firstWidth = 0;
        int count = 0;
        try (CsvRows rows = new CsvRows(file, encoding, character)) {
            for (; count < limit && rows.nextFilled(); count++) {
                firstWidth = count == 0 ? rows.row().size() : firstWidth;
                widths.add(rows.row().size());
            }
        } catch (WeftException broken) {
            // It counts against this delimiter. If it still wins, reading with it reports the fault.
            count++;
        }
        int usual = widths.elementSet().stream()
                .max(Comparator.<Integer>comparingInt(widths::count).thenComparing(Comparator.naturalOrder()))
                .orElse(0);
        return new Fit(this, firstWidth, usual, widths.count(usual) / Math.max(1.0, count));
    }
}
