package dev.weft.adapters.expression;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.codec.language.ColognePhonetic;
import org.apache.commons.codec.language.Metaphone;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;
import org.jspecify.annotations.Nullable;

/** Measures on code points for the text on which an engine would count bytes, and phonetic codes. */
final class TextMeasures {
    private static final double LEAST_FOR_BONUS = 0.7;
    private static final int LONGEST_PREFIX = 4;
    private static final double PREFIX_BONUS = 0.1;

    /** The capitals that are no plain letter with an accent, and how they are spelt without. */
    private static final String[] SPECIAL = {"Æ", "Œ", "Ø", "Ð", "Þ", "ẞ"};

    private static final String[] SPELT = {"AE", "OE", "O", "D", "TH", "SS"};
    private static final Pattern NOT_LATIN = Pattern.compile("[^A-Z]+");

    private TextMeasures() {}

    static int editDistance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance().apply(characters(left), characters(right));
    }

    private static SimilarityInput<Integer> characters(String text) {
        int[] points = text.codePoints().toArray();
        return new SimilarityInput<>() {
            @Override
            public Integer at(int index) {
                return points[index];
            }

            @Override
            public int length() {
                return points.length;
            }
        };
    }

    /** Transpositions are rounded down, as Winkler and DuckDB do and commons-text does not. */
    static double jaroWinkler(String leftText, String rightText) {
        int[] left = leftText.codePoints().toArray();
        int[] right = rightText.codePoints().toArray();
        int reach = Math.max(0, Math.max(left.length, right.length) / 2 - 1);
        boolean[] taken = new boolean[right.length];
        int[] common = new int[left.length];
        int count = 0;
        for (int i = 0; i < left.length; i++) {
            for (int j = Math.max(0, i - reach); j <= Math.min(right.length - 1, i + reach); j++) {
                if (!taken[j] && left[i] == right[j]) {
                    taken[j] = true;
                    common[count++] = left[i];
                    break;
                }
            }
        }
        if (count == 0) {
            return 0;
        }
        int misplaced = 0;
        int next = 0;
        for (int j = 0; j < right.length; j++) {
            if (taken[j] && right[j] != common[next++]) {
                misplaced++;
            }
        }
        int inOrder = count - misplaced / 2;
        double jaro = ((double) count / left.length + (double) count / right.length + (double) inOrder / count) / 3;
        int differs = Arrays.mismatch(left, right);
        int prefix = Math.min(LONGEST_PREFIX, differs < 0 ? left.length : differs);
        return jaro > LEAST_FOR_BONUS ? jaro + prefix * PREFIX_BONUS * (1 - jaro) : jaro;
    }

    static @Nullable String soundex(String text) {
        return code(text, Soundex.US_ENGLISH::soundex);
    }

    static @Nullable String metaphone(String text) {
        Metaphone metaphone = new Metaphone();
        metaphone.setMaxCodeLen(Integer.MAX_VALUE);
        return code(text, metaphone::metaphone);
    }

    static @Nullable String cologne(String text) {
        return code(text, new ColognePhonetic()::colognePhonetic);
    }

    /** Text without a code gets NULL, or all names in other scripts would sound alike. */
    private static @Nullable String code(String text, UnaryOperator<String> coder) {
        String plain = StringUtils.replaceEach(StringUtils.stripAccents(text).toUpperCase(Locale.ROOT), SPECIAL, SPELT);
        String code = coder.apply(NOT_LATIN.matcher(plain).replaceAll(""));
        return code.isEmpty() ? null : code;
    }
}
