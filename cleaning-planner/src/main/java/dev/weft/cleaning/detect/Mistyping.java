package dev.weft.cleaning.detect;

import com.google.common.base.CharMatcher;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Compares texts as a slip of the hand would change them. */
final class Mistyping {
    /** The share of the longer text's characters that may differ. */
    private static final double MOST_CHANGED = 0.34;

    private static final int MOST_EDITS = 12;
    private static final CharMatcher SPACE = CharMatcher.whitespace();
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final Pattern SERIAL = Pattern.compile("(?<![^ _-])(\\p{L}|[ivx]{2,4})(?![^ _-])");

    private Mistyping() {}

    /** A text without what capitals and spacing add. */
    static String plain(String text) {
        return SPACE.trimAndCollapseFrom(text, ' ').toLowerCase(Locale.ROOT);
    }

    /** Whether one text could be the other, mistyped. */
    static boolean isNear(String left, String right) {
        int most = (int) Math.min(MOST_EDITS, MOST_CHANGED * Math.max(left.length(), right.length()));
        return slips(plain(left), plain(right), most) <= most;
    }

    /** The number of slips after which a text of this length is still told from others. */
    static int mostEdits(int length) {
        return length < 2 ? 0 : Math.min(MOST_EDITS, Math.max(1, (length + 2) / 5));
    }

    /**
     * The number of edits between two plain texts, or more than {@code most}. Texts that differ only in a number or a
     * serial letter name different things, as "gate 12" and "gate 13" or "plan a" and "plan b" do.
     */
    static int slips(String left, String right, int most) {
        int edits = edits(left, right, most);
        if (edits == 0 || edits > most) {
            return edits;
        }
        boolean isSerial = DIGIT.removeFrom(left).equals(DIGIT.removeFrom(right))
                || SERIAL.matcher(left)
                        .replaceAll("")
                        .equals(SERIAL.matcher(right).replaceAll(""));
        return isSerial ? most + 1 : edits;
    }

    /** Adding, dropping or changing a character, or swapping two neighbours, is one edit. Only a band is worked out. */
    static int edits(String left, String right, int most) {
        if (Math.abs(left.length() - right.length()) > most) {
            return most + 1;
        }
        int[] twoBack = new int[right.length() + 2];
        int[] previous = new int[right.length() + 2];
        int[] current = new int[right.length() + 2];
        Arrays.setAll(previous, j -> j);
        for (int i = 1; i <= left.length(); i++) {
            int from = Math.max(1, i - most);
            int to = Math.min(right.length(), i + most);
            current[from - 1] = from == 1 ? i : most + 1;
            current[to + 1] = most + 1;
            int least = current[from - 1];
            for (int j = from; j <= to; j++) {
                char own = left.charAt(i - 1);
                char other = right.charAt(j - 1);
                int cost =
                        Math.min(previous[j - 1] + (own == other ? 0 : 1), Math.min(previous[j], current[j - 1]) + 1);
                if (i > 1 && j > 1 && own == right.charAt(j - 2) && other == left.charAt(i - 2)) {
                    cost = Math.min(cost, twoBack[j - 2] + 1);
                }
                current[j] = cost;
                least = Math.min(least, cost);
            }
            if (least > most) {
                return most + 1;
            }
            int[] spare = twoBack;
            twoBack = previous;
            previous = current;
            current = spare;
        }
        return Math.min(most + 1, previous[right.length()]);
    }
}
