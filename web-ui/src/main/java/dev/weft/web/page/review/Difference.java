package dev.weft.web.page.review;

import dev.weft.mediator.PairQuestion.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A value and its suggestion, each with the characters marked that their longest common subsequence leaves out. */
public record Difference(List<Piece> value, List<Piece> suggestion) {
    private static final Pattern CHARACTER = Pattern.compile("\\X");

    /** The work grows with the product of the lengths. */
    private static final int LONGEST = 1_000;

    /** Texts that are too long, or share at most half of the shorter, are marked whole. */
    static Difference of(String value, String suggestion) {
        Difference whole = new Difference(List.of(new Piece(value, true)), List.of(new Piece(suggestion, true)));
        if (Math.max(value.length(), suggestion.length()) > LONGEST) {
            return whole;
        }
        List<String> one = characters(value);
        List<String> other = characters(suggestion);
        int[][] shared = sharedAfter(one, other);
        return 2 * shared[0][0] <= Math.min(one.size(), other.size()) ? whole : traced(one, other, shared);
    }

    private static List<String> characters(String text) {
        return CHARACTER.matcher(text).results().map(MatchResult::group).toList();
    }

    private static int[][] sharedAfter(List<String> one, List<String> other) {
        int[][] shared = new int[one.size() + 1][other.size() + 1];
        for (int i = one.size() - 1; i >= 0; i--) {
            for (int j = other.size() - 1; j >= 0; j--) {
                shared[i][j] = one.get(i).equals(other.get(j))
                        ? shared[i + 1][j + 1] + 1
                        : Math.max(shared[i + 1][j], shared[i][j + 1]);
            }
        }
        return shared;
    }

    private static Difference traced(List<String> one, List<String> other, int[][] shared) {
        List<Piece> value = new ArrayList<>();
        List<Piece> suggestion = new ArrayList<>();
        int i = 0;
        int j = 0;
        while (i < one.size() || j < other.size()) {
            if (i < one.size() && j < other.size() && one.get(i).equals(other.get(j))) {
                append(value, one.get(i++), false);
                append(suggestion, other.get(j++), false);
            } else if (j == other.size() || (i < one.size() && shared[i + 1][j] >= shared[i][j + 1])) {
                append(value, one.get(i++), true);
            } else {
                append(suggestion, other.get(j++), true);
            }
        }
        return new Difference(value, suggestion);
    }

    private static void append(List<Piece> pieces, String character, boolean differs) {
        boolean goesOn = !pieces.isEmpty() && pieces.get(pieces.size() - 1).differs() == differs;
        pieces.add(new Piece((goesOn ? pieces.remove(pieces.size() - 1).text() : "") + character, differs));
    }
}
