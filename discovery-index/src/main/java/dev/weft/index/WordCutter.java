package dev.weft.index;

import com.google.common.base.CharMatcher;
import dev.weft.linkage.profile.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/**
 * Cuts names, values and searches into the same words: in lower case, without accents, and singular. A compound such
 * as {@code unit_price}, {@code McDonald} or {@code AB12} gives its parts and then their whole. In scripts that have
 * no spaces, each letter is a word. Every word knows its place in the text as it was written.
 */
final class WordCutter {
    private static final int LONGEST_TERM = 255;
    private static final CharMatcher ASCII = CharMatcher.ascii();
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final Pattern IGNORED =
            Pattern.compile("[\\p{InCombiningDiacriticalMarks}\\p{InVariationSelectors}\\p{Cf}]");

    /** A word, or with more parts than one the compound of the words before it. */
    record Word(String term, int start, int end, int parts) {
        boolean isCompound() {
            return parts > 1;
        }
    }

    private enum Kind {
        SMALL,
        CAPITAL,
        DIGIT,
        /** A word in itself, such as 東 or an emoji. */
        SIGN,
        /** Belongs to the letter before it. */
        MARK,
        GAP;

        boolean isLetter() {
            return this == SMALL || this == CAPITAL;
        }
    }

    private final String text;
    private final List<Word> words = new ArrayList<>();
    private final StringBuilder compound = new StringBuilder();
    private int parts;

    private WordCutter(String text) {
        this.text = text;
    }

    static List<Word> cut(String text) {
        return new WordCutter(text).all();
    }

    /** The text in lower case and without accents. */
    static String fold(String text) {
        if (ASCII.matchesAllOf(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        char[] bare = IGNORED.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toCharArray();
        char[] folded = new char[4 * bare.length];
        int length = ASCIIFoldingFilter.foldToASCII(bare, 0, folded, 0, bare.length);
        return new String(folded, 0, length).toLowerCase(Locale.ROOT).replace('ς', 'σ');
    }

    /** A name as it is cut: spaces join its parts as underscores do. Every letter keeps its place. */
    static String ofName(String name) {
        return name.replace(' ', '_');
    }

    /** What is left of a value when case, accents and outer spaces are ignored. */
    static String whole(String text) {
        return fold(text).strip();
    }

    /** Whether a character is a word in itself. */
    static boolean isSign(int character) {
        return kind(character) == Kind.SIGN;
    }

    private List<Word> all() {
        int at = 0;
        while (at < text.length()) {
            Kind kind = kindAt(at);
            if (kind == Kind.GAP || kind == Kind.MARK) {
                at = after(at);
                continue;
            }
            int end = kind == Kind.DIGIT ? endOfNumber(at) : kind == Kind.SIGN ? after(at) : endOfLetters(at);
            String folded = fold(text.substring(at, end));
            words.add(new Word(term(kind == Kind.DIGIT ? byValue(folded) : folded), at, end, 1));
            compound.append(folded);
            parts++;
            at = isPossessive(end) ? end + 2 : end;
            if (!goesOn(kind, at)) {
                endCompound(end);
            }
        }
        return words;
    }

    private void endCompound(int end) {
        if (parts > 1) {
            words.add(new Word(
                    term(compound.toString()), words.get(words.size() - parts).start(), end, parts));
        }
        compound.setLength(0);
        parts = 0;
    }

    /** Whether the next word belongs to the same compound as one of this kind that ends here. */
    private boolean goesOn(Kind last, int at) {
        if (last == Kind.SIGN || at == text.length()) {
            return false;
        }
        if (kindAt(at) != Kind.GAP) {
            return kindAt(at).isLetter() || kindAt(at) == Kind.DIGIT;
        }
        Kind next = kindAt(at + 1);
        return switch (text.charAt(at)) {
            case '_' -> next.isLetter() || (next == Kind.DIGIT && last != Kind.DIGIT);
            case '-', '\'', '’' -> last.isLetter() && next.isLetter();
            default -> false;
        };
    }

    private boolean isPossessive(int at) {
        return at + 1 < text.length()
                && (text.charAt(at) == '\'' || text.charAt(at) == '’')
                && Character.toLowerCase(text.charAt(at + 1)) == 's'
                && kindAt(at + 2) == Kind.GAP;
    }

    /** Letters end before the capital in orderId, and before the last capital in HTTPStatus. */
    private int endOfLetters(int start) {
        Kind last = kindAt(start);
        int at = after(start);
        for (Kind kind = kindAt(at); kind.isLetter(); last = kind, at = after(at), kind = kindAt(at)) {
            if (kind == Kind.CAPITAL
                    && (last == Kind.SMALL
                            || (kindAt(after(at)) == Kind.SMALL && kindAt(after(after(at))) == Kind.SMALL))) {
                break;
            }
        }
        return at;
    }

    /** A number runs on over a point, and over a comma before three digits. */
    private int endOfNumber(int start) {
        int end = endOfDigits(start);
        while (end < text.length()) {
            char mark = text.charAt(end);
            int next = mark == '.' || mark == ',' ? endOfDigits(end + 1) : end + 1;
            if (next == end + 1 || (mark == ',' && (next != end + 4 || !mayBeGrouped(start, end)))) {
                break;
            }
            end = next;
        }
        return end;
    }

    private boolean mayBeGrouped(int start, int end) {
        return end - start <= 3 || text.charAt(end - 4) == ',';
    }

    private int endOfDigits(int start) {
        int at = start;
        while (kindAt(at) == Kind.DIGIT) {
            at = after(at);
        }
        return at;
    }

    /** 1,200.50 is 1200.5. */
    private static String byValue(String number) {
        String bare = number.replace(",", "");
        int point = bare.indexOf('.');
        if (point < 0 || point != bare.lastIndexOf('.')) {
            return bare;
        }
        int end = bare.length();
        while (bare.charAt(end - 1) == '0') {
            end--;
        }
        return bare.substring(0, end == point + 1 ? point : end);
    }

    private static String term(String folded) {
        if (folded.length() > LONGEST_TERM) {
            return folded.substring(0, folded.offsetByCodePoints(0, LONGEST_TERM / 2));
        }
        // AB12S is no plural of AB12.
        return DIGIT.matchesAnyOf(folded) ? folded : Names.singular(folded);
    }

    /** The place after a character and its marks. */
    private int after(int at) {
        int next = at;
        do {
            next += Character.charCount(text.codePointAt(next));
        } while (kindAt(next) == Kind.MARK);
        return next;
    }

    private Kind kindAt(int at) {
        return at < text.length() ? kind(text.codePointAt(at)) : Kind.GAP;
    }

    private static Kind kind(int character) {
        return switch (Character.getType(character)) {
            case Character.LOWERCASE_LETTER -> Kind.SMALL;
            case Character.UPPERCASE_LETTER, Character.TITLECASE_LETTER -> Kind.CAPITAL;
            case Character.DECIMAL_DIGIT_NUMBER -> Kind.DIGIT;
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.ENCLOSING_MARK -> Kind.MARK;
            case Character.FORMAT -> character == 0x200B ? Kind.GAP : Kind.MARK;
            case Character.OTHER_LETTER, Character.MODIFIER_LETTER, Character.LETTER_NUMBER -> caseless(character);
            case Character.OTHER_SYMBOL -> character >= 0x2600 && character != 0xFFFD ? Kind.SIGN : Kind.GAP;
            default -> Kind.GAP;
        };
    }

    private static Kind caseless(int letter) {
        if (letter == 0xFF9E || letter == 0xFF9F) {
            // The voicing marks of half-width katakana.
            return Kind.MARK;
        }
        return switch (Character.UnicodeScript.of(letter)) {
            case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> Kind.SIGN;
            case COMMON -> letter >= 0x3000 ? Kind.SIGN : Kind.SMALL;
            default -> Kind.SMALL;
        };
    }
}
