package dev.weft.index;

import dev.weft.index.WordCutter.Word;
import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One thing that a search asks for: a word, or a code whose parts must stand together. A code is what has a digit or an
 * {@code @} in it, such as a number, a date or an address, or is written in a script without spaces.
 *
 * @param typed as it was written, but folded
 * @param parts its terms: one, unless it is a code
 * @param terms the single terms that match it exactly. Among them is the word joined to a neighbour, so that
 *     {@code unit price} finds {@code unitprice}.
 */
record Keyword(String typed, List<String> parts, Set<String> terms, boolean isCode) {
    private static final int MOST_KEYWORDS = 32;
    private static final int MOST_PARTS = 64;
    private static final int LONGEST_TEXT = 10_000;
    private static final Pattern PIECE = Pattern.compile("[\\p{L}\\p{N}\\p{M}\\p{Cf}\\p{So}_.,:/@+#'’-]+");
    /** The index spells a timestamp with a space. */
    private static final Pattern ISO_TIMESTAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)T(\\d\\d:[\\d:.]+)Z?");

    /** The keywords of any text, or the first ones of a long text. */
    static List<Keyword> of(String text) {
        List<Keyword> keywords = new ArrayList<>();
        Matcher pieces = PIECE.matcher(ISO_TIMESTAMP.matcher(beginning(text)).replaceAll("$1 $2"));
        while (pieces.find()) {
            String piece = pieces.group();
            List<Word> words = WordCutter.cut(piece);
            boolean isCode = piece.indexOf('@') > 0
                    || piece.codePoints().anyMatch(letter -> Character.isDigit(letter) || WordCutter.isSign(letter));
            if (isCode && !words.isEmpty()) {
                keywords.add(code(piece, words));
            } else {
                keywords.addAll(words(piece, words));
            }
        }
        return joined(keywords);
    }

    /** The keywords of a name, in which nothing is a code but a number. */
    static List<Keyword> ofName(String name) {
        String text = WordCutter.ofName(beginning(name));
        return joined(words(text, WordCutter.cut(text)));
    }

    private static String beginning(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
    }

    private static Keyword code(String piece, List<Word> words) {
        List<Word> parts = words.stream().filter(word -> !word.isCompound()).toList();
        Word last = words.get(words.size() - 1);
        boolean isNegative = piece.charAt(0) == '-' && words.size() == 1 && Character.isDigit(piece.charAt(1));
        return new Keyword(
                WordCutter.fold(piece.substring(isNegative ? 0 : parts.get(0).start(), last.end())),
                parts.stream().map(Word::term).limit(MOST_PARTS).toList(),
                last.parts() == parts.size() ? Set.of(last.term()) : Set.of(),
                true);
    }

    private static List<Keyword> words(String piece, List<Word> words) {
        List<Keyword> keywords = new ArrayList<>();
        for (Word word : words) {
            if (word.isCompound()) {
                keywords.subList(keywords.size() - word.parts(), keywords.size())
                        .replaceAll(part -> part.orTerm(word.term()));
            } else {
                keywords.add(new Keyword(
                        WordCutter.fold(piece.substring(word.start(), word.end())),
                        List.of(word.term()),
                        Set.of(word.term()),
                        Character.isDigit(piece.codePointAt(word.start()))));
            }
        }
        return keywords;
    }

    private static List<Keyword> joined(List<Keyword> keywords) {
        Map<List<String>, Keyword> distinct = new LinkedHashMap<>();
        for (int at = 0; at < keywords.size() && distinct.size() < MOST_KEYWORDS; at++) {
            Keyword keyword = keywords.get(at);
            if (at + 1 < keywords.size() && !keyword.isCode && !keywords.get(at + 1).isCode) {
                String both = Names.singular(keyword.typed + keywords.get(at + 1).typed);
                keyword = keyword.orTerm(both);
                keywords.set(at + 1, keywords.get(at + 1).orTerm(both));
            }
            distinct.putIfAbsent(keyword.parts, keyword);
        }
        return List.copyOf(distinct.values());
    }

    /** Whether it is a number with a minus, which terms leave out. */
    boolean isNegative() {
        return typed.startsWith("-");
    }

    private Keyword orTerm(String term) {
        Set<String> more = new LinkedHashSet<>(terms);
        more.add(term);
        return new Keyword(typed, parts, more, isCode);
    }
}
