package dev.weft.cleaning.entity.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The words of some texts that look like model numbers: four characters or more, with both letters and digits. */
final class ModelNumbers {
    private static final int SHORTEST = 4;
    private static final int MOST = 6;

    /** A shared code of this length says all that one can. */
    private static final float TELLING = 12;

    private final String[][] codes;
    private final String[] squeezed;

    ModelNumbers(String[] texts) {
        codes = new String[texts.length][];
        squeezed = new String[texts.length];
        Arrays.parallelSetAll(codes, text -> in(texts[text]).toArray(String[]::new));
        Arrays.parallelSetAll(squeezed, text -> Plain.squeezed(texts[text]));
    }

    static List<String> in(String plain) {
        List<String> codes = new ArrayList<>();
        int start = 0;
        int digits = 0;
        int letters = 0;
        for (int at = 0; at <= plain.length() && codes.size() < MOST; at++) {
            char letter = at < plain.length() ? plain.charAt(at) : ' ';
            if (Plain.isDigit(letter)) {
                digits++;
            } else if (letter >= 'a' && letter <= 'z') {
                letters++;
            } else if (letter != Plain.JOINT) {
                if (digits > 0 && letters > 0 && digits + letters >= SHORTEST) {
                    codes.add(Plain.squeezed(plain.substring(start, at)));
                }
                start = at + 1;
                digits = 0;
                letters = 0;
            }
        }
        return codes;
    }

    /** Grows with the longest code of either text that the other holds, however it is spaced there. */
    float shared(int one, int other) {
        if (codes[one].length + codes[other].length == 0) {
            return Float.NaN;
        }
        return Math.max(longestHeld(one, other), longestHeld(other, one)) / TELLING;
    }

    /** How alike the two most alike codes are spelt. */
    float nearest(int one, int other) {
        float best = -1;
        for (String code : codes[one]) {
            for (String rival : codes[other]) {
                best = Math.max(best, EditDistance.likeness(code, rival));
            }
        }
        return best < 0 ? Float.NaN : best;
    }

    private int longestHeld(int owner, int holder) {
        int longest = 0;
        for (String code : codes[owner]) {
            if (code.length() > longest && squeezed[holder].contains(code)) {
                longest = code.length();
            }
        }
        return longest;
    }
}
