package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/**
 * Text as it is compared: letters and digits in lower case and without accents. A space stands for white space, and a
 * {@link #JOINT} for marks within a word. A missing value is empty.
 */
public final class Plain {
    /** Parts words but not trigrams, so that {@code PS-LX350} is like both {@code PS LX350} and {@code PSLX350}. */
    static final char JOINT = '-';

    /** How much of a value is read. What tells records apart comes early, and the rest would drown other columns. */
    private static final int LONGEST = 400;

    private static final int LONGEST_IN_ALL = 8000;
    private static final String STROKED = "øłđðıħς";
    private static final String UNSTROKED = "olddihσ";

    private Plain() {}

    /** Some of a record's values, one after the other. */
    public static String of(Corpus corpus, int record, List<Integer> columns) {
        return of(corpus, record, columns, Math.min(LONGEST, LONGEST_IN_ALL / Math.max(1, columns.size())));
    }

    /** The same, reading so many characters of each value. */
    static String of(Corpus corpus, int record, List<Integer> columns, int longest) {
        StringBuilder plain = new StringBuilder();
        for (int column : columns) {
            String value = corpus.value(record, column);
            if (value != null) {
                append(value.substring(0, Math.min(value.length(), longest)), plain);
            }
        }
        return plain.toString();
    }

    /** Plain text without its spaces and joints. */
    public static String squeezed(String plain) {
        StringBuilder letters = new StringBuilder(plain.length());
        for (int at = 0; at < plain.length(); at++) {
            if (!isGap(plain.charAt(at))) {
                letters.append(plain.charAt(at));
            }
        }
        return letters.toString();
    }

    static boolean isGap(char letter) {
        return letter == ' ' || letter == JOINT;
    }

    static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    private static void append(String value, StringBuilder plain) {
        String text = lowered(value);
        char gap = ' ';
        for (int at = 0; at < text.length(); ) {
            int letter = text.codePointAt(at);
            at += Character.charCount(letter);
            if (Character.isLetterOrDigit(letter) || isVowelSign(letter)) {
                boolean alone = isUnspaced(letter);
                if (!plain.isEmpty() && (gap != 0 || alone)) {
                    plain.append(gap == 0 ? JOINT : gap);
                }
                appendLetter(letter, plain);
                gap = alone ? JOINT : 0;
            } else if (Character.isWhitespace(letter)) {
                gap = ' ';
            } else if (letter == '.' && at > 1 && isDigit(text.charAt(at - 2)) && afterZeros(text, at) > at) {
                at = afterZeros(text, at);
            } else if (gap == 0 && !isAccent(letter)) {
                gap = JOINT;
            }
        }
    }

    private static String lowered(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > '~') {
                return Normalizer.normalize(text, Normalizer.Form.NFKD)
                        .toLowerCase(Locale.ROOT)
                        .replace("ß", "ss")
                        .replace("æ", "ae")
                        .replace("œ", "oe");
            }
        }
        return text.toLowerCase(Locale.ROOT);
    }

    private static void appendLetter(int letter, StringBuilder plain) {
        if (letter <= '~') {
            plain.append((char) letter);
        } else if (Character.isDigit(letter)) {
            plain.append(Character.digit(letter, 10));
        } else {
            int stroked = STROKED.indexOf(letter);
            plain.appendCodePoint(stroked < 0 ? letter : UNSTROKED.charAt(stroked));
        }
    }

    /** Where a fraction of nothing but zeros ends, as in {@code 1992.0}; its start if it is no such fraction. */
    private static int afterZeros(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) == '0') {
            end++;
        }
        return end < text.length() && isDigit(text.charAt(end)) ? start : end;
    }

    /** Marks below Devanagari are accents, or the optional points of Hebrew and Arabic. */
    private static boolean isAccent(int letter) {
        return letter < 0x900 && Character.getType(letter) == Character.NON_SPACING_MARK;
    }

    private static boolean isVowelSign(int letter) {
        int type = letter < 0x900 ? Character.UNASSIGNED : Character.getType(letter);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /** In scripts that put no space between words, each character counts as a word. */
    private static boolean isUnspaced(int letter) {
        return letter >= 0xE00
                && switch (Character.UnicodeScript.of(letter)) {
                    case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> true;
                    default -> false;
                };
    }
}
