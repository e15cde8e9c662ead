package dev.weft.adapters.inference;

import dev.weft.adapters.inference.Notation.DecimalMark;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a decimal comma, with their digits in groups, or with an accountant's minus. */
final class NumberText {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern CODE =
            Pattern.compile("\\d{3}(?: \\d{3}){2,}|" + OCTET + "(?:\\." + OCTET + "){3}|\\(\\d+\\)|\\d+-");
    private static final int GROUP = 3;

    private NumberText() {}

    /** Whether a number is as likely a phone, an IP address or the mark of a footnote. */
    static boolean mayBeCode(String text) {
        return CODE.matcher(text).matches();
    }

    /** A number or {@link Spelling.Mark#CODE}; null if the text is neither where decimals have this mark. */
    static @Nullable Object read(String text, DecimalMark mark) {
        int start = 0;
        int end = text.length();
        if (end == 0 || end > Spelling.LONGEST_VALUE) {
            return null;
        }
        char first = text.charAt(0);
        if (first >= '\uFF0B' && first <= '\uFF19') {
            // Full-width signs and digits, as East Asian keyboards type them.
            return read(Normalizer.normalize(text, Normalizer.Form.NFKC), mark);
        }
        char last = text.charAt(end - 1);
        if (first == '(' && last == ')') {
            start++;
            end--;
        } else if (first == '-' || first == '\u2212' || first == '+') {
            start++;
        } else if (last == '-') {
            end--;
        }
        if (start >= end || !Spelling.isDigit(text.charAt(start))) {
            return null;
        }
        char decimal = mark == DecimalMark.POINT ? '.' : ',';
        StringBuilder plain = new StringBuilder(first == '+' ? "+" : end - start < text.length() ? "-" : "");
        int at = appendWholePart(text, start, end, decimal, plain);
        if (at < 0 || text.indexOf('.', at + 1) >= 0) {
            return null;
        }
        if (at < end && text.charAt(at) == decimal) {
            plain.append('.').append(text, at + 1, end);
        } else if (at < end) {
            return null;
        }
        Object value = Spelling.read(plain.toString());
        return value instanceof Number || value == Spelling.Mark.CODE ? value : null;
    }

    /** Returns where the whole part ends, or -1 if its groups are not those of thousands, or of India's lakhs. */
    private static int appendWholePart(String text, int start, int end, char decimal, StringBuilder plain) {
        int at = appendDigits(text, start, end, plain);
        if (at == end || !isSeparator(text.charAt(at), decimal)) {
            return at;
        }
        char separator = text.charAt(at);
        int leading = at - start;
        int inner = 0;
        int latest = 0;
        while (at < end && text.charAt(at) == separator) {
            if (inner != 0 && latest != inner) {
                return -1;
            }
            inner = latest;
            int next = appendDigits(text, at + 1, end, plain);
            latest = next - at - 1;
            if (latest == 0) {
                return -1;
            }
            at = next;
        }
        boolean thousands = (inner == 0 || inner == GROUP) && leading <= GROUP;
        boolean lakhs = separator == ',' && inner == 2 && leading <= 2;
        return latest == GROUP && (thousands || lakhs) && text.charAt(start) != '0' ? at : -1;
    }

    private static int appendDigits(String text, int start, int end, StringBuilder plain) {
        int at = start;
        while (at < end && Spelling.isDigit(text.charAt(at))) {
            plain.append(text.charAt(at++));
        }
        return at;
    }

    private static boolean isSeparator(char character, char decimal) {
        return character != decimal && ",. '\u2019\u00A0\u202F\u2009".indexOf(character) >= 0;
    }
}
