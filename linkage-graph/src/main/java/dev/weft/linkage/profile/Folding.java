package dev.weft.linkage.profile;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.primitives.Longs;
import dev.weft.adapters.expression.Literals;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** What is left of a value when case, white space and the spelling of numbers are ignored, and the hash of that. */
public final class Folding {
    private static final ThreadLocal<MessageDigest> MD5 = ThreadLocal.withInitial(Folding::md5);

    private static final String SPACES = IntStream.rangeClosed(0, Character.MAX_VALUE)
            .filter(Folding::isSpace)
            .mapToObj(Character::toString)
            .collect(Collectors.joining("", "[", "]"));

    /** The letters that were given a case after Unicode 13, which not every engine knows. */
    private static final String YOUNG_LETTERS = "[\u1C89\u1C8A\u2C2F\u2C5F\uA7C0-\uA7F4"
            + "\uD801\uDD70-\uD801\uDDBC\uD803\uDD50-\uD803\uDD85\uD81B\uDEA0-\uD81B\uDED3]";

    private Folding() {}

    /** {@code "New  York"} gives {@code newyork}, and {@code "+007.50"} gives {@code 7.5}. */
    public static String fold(String value) {
        if (isNumber(value)) {
            return plainest(value);
        }
        StringBuilder letters = new StringBuilder(value.length());
        for (int at = 0; at < value.length(); ) {
            int letter = value.codePointAt(at);
            at += Character.charCount(letter);
            if (!isSpace(letter)) {
                letters.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter)));
            }
        }
        String folded = letters.toString();
        return isNumber(folded) ? plainest(folded) : folded;
    }

    private static boolean isSpace(int letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
    }

    /** The same on an engine, unless the text {@link #mayFoldOtherwise}. */
    public static RexNode fold(RexNode text) {
        RexNode letters = call("lower", call("upper", replace(text, SPACES, "")));
        RexNode number = replace(letters, "^(?:\\+|(-))?0*([1-9][0-9]*|0)(?:\\.0+|(\\.[0-9]*[1-9])0*)?$", "\\1\\2\\3");
        return replace(number, "^-0$", "0");
    }

    static RexNode mayFoldOtherwise(RexNode text) {
        return call("regexp_like", text, Literals.text(YOUNG_LETTERS));
    }

    private static RexNode replace(RexNode text, String pattern, String replacement) {
        return call("regexp_replace", text, Literals.text(pattern), Literals.text(replacement), Literals.text("g"));
    }

    /** The start of the text's MD5, which every engine has. Hashes ascend as the digests do in hexadecimal. */
    static long hash(String text) {
        return Longs.fromByteArray(MD5.get().digest(text.getBytes(StandardCharsets.UTF_8))) ^ Long.MIN_VALUE;
    }

    /** The share of all hashes that lie below this one. */
    static double rank(long hash) {
        return ((hash ^ Long.MIN_VALUE) >>> 11) * 0x1p-53;
    }

    /**
     * Holds for every text whose folded digest lies below a bound. It is quicker than folding, and also holds for
     * any text beyond ASCII, and for what may be a number.
     */
    static RexNode mayLieBelow(RexNode text, RexNode bound) {
        RexNode folded = call("lower", call("replace", text, Literals.text(" "), Literals.text("")));
        RexNode plain = call("regexp_like", text, Literals.text("^[ -~]*[!-*,/:-~][ -~]*$"));
        return call("or", call("not", plain), call("<", call("md5", folded), bound));
    }

    /** A text that lies above the digest of every hash up to this {@link #rank}. */
    static RexNode digestAbove(double rank) {
        long start = (long) (rank * 0x1p32) + 1;
        return Literals.text(start >= 1L << 32 ? "g" : HexFormat.of().toHexDigits((int) start));
    }

    /** Whether the text is digits, perhaps with a sign and a fraction. */
    static boolean isNumber(String text) {
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int end = afterDigits(text, start);
        if (end == start || end == text.length()) {
            return end > start;
        }
        return text.charAt(end) == '.' && end + 1 < text.length() && afterDigits(text, end + 1) == text.length();
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static String plainest(String number) {
        int start = number.charAt(0) < '0' ? 1 : 0;
        int point = afterDigits(number, start);
        int end = number.length();
        while (start < point - 1 && number.charAt(start) == '0') {
            start++;
        }
        while (end > point && number.charAt(end - 1) <= '0') {
            end--;
        }
        String digits = number.substring(start, end);
        return number.charAt(0) == '-' && !digits.equals("0") ? "-" + digits : digits;
    }

    private static MessageDigest md5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
