package dev.weft.cleaning.learn;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes the tokens of values of one shape in another order, and with other text between them. */
record Rearrange(List<String> kinds, List<Part> parts) implements Edit {
    private static final int MOST_TOKENS = 24;
    private static final int MOST_READINGS = 6;
    private static final int MOST_NEW_LETTERS = 8;

    /** A token by its place, in which numbers are padded to a width; or, with no place, a fixed text. */
    record Part(int place, int width, String text) {
        String write(List<String> tokens) {
            if (place < 0) {
                return text;
            }
            String token = tokens.get(place);
            String digits = width == 0 ? token : token.replaceFirst("^0+(?=.)", "");
            return Strings.padStart(digits, width, '0');
        }
    }

    @Override
    public String apply(String value, ColumnCounts column) {
        List<String> tokens = ValueShape.tokens(value);
        if (!ValueShape.kinds(tokens).equals(kinds)) {
            return value;
        }
        return String.join("", parts.stream().map(part -> part.write(tokens)).toList());
    }

    /** Several where a token could have come from several places. Other answers then decide. */
    static Stream<Edit> explaining(String was, String value) {
        List<String> tokens = ValueShape.tokens(was);
        List<String> wanted = ValueShape.tokens(value);
        if (tokens.size() > MOST_TOKENS || wanted.size() > MOST_TOKENS) {
            return Stream.of();
        }
        List<List<Part>> readings = List.of(List.of());
        for (String token : wanted) {
            readings = readings.stream()
                    .flatMap(reading -> sources(token, tokens, reading).stream().map(part -> with(reading, part)))
                    .limit(MOST_READINGS)
                    .toList();
        }
        return readings.stream()
                .filter(parts -> isMostlyKept(parts, tokens))
                .map(parts -> new Rearrange(ValueShape.kinds(tokens), parts));
    }

    /** New words may be added, as a unit is. New words in place of old ones are another value, not another form. */
    private static boolean isMostlyKept(List<Part> parts, List<String> tokens) {
        long kept = parts.stream().filter(part -> part.place() >= 0).count();
        long letters = parts.stream()
                .mapToLong(part ->
                        part.text().codePoints().filter(Character::isLetter).count())
                .sum();
        boolean keepsAll =
                kept == tokens.stream().filter(Rearrange::isSignificant).count();
        return kept > 0 && letters <= (keepsAll ? MOST_NEW_LETTERS : kept - 1);
    }

    private static List<Part> sources(String token, List<String> tokens, List<Part> taken) {
        List<Part> sources = new ArrayList<>();
        for (int place = 0; place < tokens.size() && isSignificant(token); place++) {
            int here = place;
            if (taken.stream().anyMatch(part -> part.place() == here)) {
                continue;
            }
            Part padded = new Part(place, token.startsWith("0") ? token.length() : 1, "");
            if (tokens.get(place).equals(token)) {
                sources.add(new Part(place, 0, ""));
            } else if (ValueShape.isNumber(token) && padded.write(tokens).equals(token)) {
                sources.add(padded);
            }
        }
        if (sources.isEmpty() && (!ValueShape.isNumber(token) || token.matches("0+"))) {
            sources.add(new Part(-1, 0, token));
        }
        return sources;
    }

    private static boolean isSignificant(String token) {
        return ValueShape.isWord(token) || ValueShape.isNumber(token);
    }

    private static List<Part> with(List<Part> parts, Part next) {
        return Stream.concat(parts.stream(), Stream.of(next)).toList();
    }
}
