package dev.weft.cleaning.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Other ways to write the same text. */
public final class Respellings {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Pattern INITIAL = Pattern.compile("(?<![\\p{L}\\p{N}'’])\\p{L}");

    private Respellings() {}

    /** With a capital at the start of each word, and nowhere else. */
    public static String capitalised(String text) {
        return INITIAL.matcher(text.toLowerCase(Locale.ROOT))
                .replaceAll(first -> first.group().toUpperCase(Locale.ROOT));
    }

    /** The text whose UTF-8 bytes read as this one in Windows-1252, if there is one. */
    public static Optional<String> ungarbled(String text) {
        return Optional.of(new String(text.getBytes(WESTERN), UTF_8))
                .filter(meant -> new String(meant.getBytes(UTF_8), WESTERN).equals(text));
    }

    /** Whether the first starts as the second does, and takes its other letters from it in order: "Ltd" of "Limited". */
    public static boolean abbreviates(String brief, String full) {
        int at = 0;
        for (int letter = 1; letter < brief.length() && at >= 0; letter++) {
            at = full.indexOf(brief.charAt(letter), at + 1);
        }
        return at >= 0 && brief.charAt(0) == full.charAt(0);
    }
}
