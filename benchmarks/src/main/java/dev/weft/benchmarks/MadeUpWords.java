package dev.weft.benchmarks;

import java.util.Random;

/** Made-up words, and slips in typing them. */
public final class MadeUpWords {
    private static final String CONSONANTS = "bdfghklmnprstvz";
    private static final String VOWELS = "aeiou";

    private MadeUpWords() {}

    public static String word(Random random) {
        StringBuilder word = new StringBuilder();
        for (int left = 3 + random.nextInt(2); left > 0; left--) {
            word.append(CONSONANTS.charAt(random.nextInt(CONSONANTS.length())))
                    .append(VOWELS.charAt(random.nextInt(VOWELS.length())));
        }
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** With a letter dropped, doubled or replaced. */
    public static String mistyped(String text, Random random) {
        int at = 1 + random.nextInt(text.length() - 1);
        String slip = switch (random.nextInt(3)) {
            case 0 -> "";
            case 1 -> text.substring(at, at + 1).repeat(2);
            default -> String.valueOf((char) ('a' + random.nextInt(26)));
        };
        return text.substring(0, at) + slip + text.substring(at + 1);
    }
}
