package dev.weft.cleaning.entity.block;

import java.text.Normalizer;
import java.util.Arrays;

/** Cuts a value into words and trigrams. */
final class Tokens {
    private static final int MOST_WORDS = 128;
    private static final int MOST_TRIGRAMS = 96;

    private Tokens() {}

    /** Hashes of a value's first words, which are odd, and of its first trigrams, which are even. */
    static int[] of(String value) {
        String text = value.chars().allMatch(c -> c < 128) ? value : Normalizer.normalize(value, Normalizer.Form.NFKD);
        int[] tokens = new int[Math.min(2 * text.length() + 2, MOST_WORDS + MOST_TRIGRAMS)];
        int size = 0;
        int words = 0;
        int word = 0;
        long gram = 0;
        for (int at = 0; at <= text.length() && words < MOST_WORDS; at++) {
            char c = at < text.length() ? Character.toLowerCase(text.charAt(at)) : ' ';
            if (Character.isLetterOrDigit(c)) {
                word = word * 8191 + c;
                gram = (gram << 16 | c) & 0xFFFFFFFFFFFFL;
                if (size - words < MOST_TRIGRAMS && gram > 0xFFFF) {
                    tokens[size++] = mix(gram) & ~1;
                }
            } else if (word != 0 && Character.getType(c) != Character.NON_SPACING_MARK) {
                tokens[size++] = mix(word) | 1;
                words++;
                word = 0;
            }
        }
        return Arrays.copyOf(tokens, size);
    }

    static int mix(long value) {
        long mixed = (value ^ value >>> 29) * 0x9E3779B97F4A7C15L;
        return (int) ((mixed ^ mixed >>> 32) * 0xBF58476D1CE4E5B9L >>> 32);
    }
}
