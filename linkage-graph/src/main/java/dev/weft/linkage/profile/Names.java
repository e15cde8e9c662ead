package dev.weft.linkage.profile;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the names of tables and columns as words. */
public final class Names {
    private static final Pattern BOUNDARY =
            Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})"
                    + "|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");
    private static final Pattern ACCENT = Pattern.compile("\\p{M}");
    private static final Set<String> IDENTIFYING =
            Set.of("id", "key", "code", "no", "nr", "num", "number", "ref", "fk", "pk", "sk", "uuid", "guid", "sku");

    private Names() {}

    /** The words of a name in lower case, without accents, and singular: {@code OrderLines2} is order, line, 2. */
    public static List<String> words(String name) {
        String bare =
                ACCENT.matcher(Normalizer.normalize(name, Normalizer.Form.NFD)).replaceAll("");
        return BOUNDARY.splitAsStream(bare)
                .filter(word -> !word.isEmpty())
                .map(word -> singular(word.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Whether a word says only that something is an identifier, and not of what. */
    public static boolean isIdentifying(String word) {
        return IDENTIFYING.contains(word);
    }

    /** Whether a column is named as identifiers are: {@code id}, {@code CustomerKey}, {@code id_client}. */
    public static boolean looksLikeIdentifier(String name) {
        List<String> words = words(name).stream()
                .filter(word -> !Character.isDigit(word.charAt(0)))
                .toList();
        return !words.isEmpty()
                && (isIdentifying(words.get(words.size() - 1))
                        || List.of("id", "fk", "code").contains(words.get(0)));
    }

    /** An English plural without its ending. The result need not be a word, as long as both forms give the same. */
    public static String singular(String word) {
        if (word.length() > 4 && word.endsWith("ies")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        if (word.length() > 4 && word.endsWith("ie")) {
            return word.substring(0, word.length() - 2) + "y";
        }
        if (word.endsWith("sses") || word.endsWith("xes") || word.endsWith("ches") || word.endsWith("shes")) {
            return word.substring(0, word.length() - 2);
        }
        boolean plural = word.length() > 2 && word.endsWith("s") && !word.endsWith("ss");
        return plural ? word.substring(0, word.length() - 1) : word;
    }
}
