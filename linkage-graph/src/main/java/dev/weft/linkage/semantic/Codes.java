package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.linkage.semantic.Forms.engine;
import static dev.weft.linkage.semantic.Forms.lower;
import static dev.weft.linkage.semantic.Forms.matches;
import static dev.weft.linkage.semantic.Forms.when;
import static dev.weft.linkage.semantic.Forms.without;

import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Identifiers that are the same all over the world. */
final class Codes {
    private static final String ISBN_SHAPE =
            "(?i:ISBN(?:-1[03])?:? ?)?(?:97[89][ -]?(?:\\d[ -]?){9}\\d|(?:\\d[ -]?){9}[\\dXx])";
    private static final Predicate<String> IS_ISBN_SHAPED =
            Pattern.compile(ISBN_SHAPE).asMatchPredicate();
    private static final Pattern AROUND_ISBN = Pattern.compile("^ISBN(-1[03])?|[^0-9X]");
    private static final int TELLING_ISBNS = 5;

    /** Any checksum of 32 digits fits too. */
    static final SemanticType UUID = BuiltIn.matching(
                    "uuid",
                    Hints.of("0-9a-fA-F{}urniURNI:-", "", 32, 47),
                    "(?i)(?:urn:uuid:)?\\{?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\\}?",
                    text -> without(lower(text), "^urn:uuid:|[{}-]"))
            .given(column -> column.words().contains("uuid")
                    || column.words().contains("guid")
                    || column.share(value -> value.contains("-")) > 0);

    /** One number of ten digits in eleven has the right check digit by chance. The normal form is the new one, without it. */
    static final SemanticType ISBN = BuiltIn.of(
                    "isbn",
                    Hints.of("0-9XxISBNisbn: -", "", 10, 34),
                    value -> IS_ISBN_SHAPED.test(value) && checks(value),
                    text -> when(
                            matches(text, ISBN_SHAPE),
                            engine("isbn_body", without(call("upper", text), AROUND_ISBN.pattern()))))
            .given(column -> column.isNamed("isbn")
                    || column.spread(value -> value) >= TELLING_ISBNS
                    || column.share(value -> value.startsWith("978") && value.length() >= 13) >= 0.5);

    private Codes() {}

    private static boolean checks(String isbn) {
        String digits = AROUND_ISBN.matcher(isbn.toUpperCase(Locale.ROOT)).replaceAll("");
        boolean old = digits.length() == 10;
        int sum = 0;
        for (int at = 0; at < digits.length(); at++) {
            sum += "0123456789X".indexOf(digits.charAt(at)) * (old ? 10 - at : 1 + 2 * (at % 2));
        }
        return sum % (old ? 11 : 10) == 0;
    }
}
