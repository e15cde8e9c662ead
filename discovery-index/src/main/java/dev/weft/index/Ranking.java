package dev.weft.index;

import dev.weft.index.Words.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Scores what a search retrieved, and says why. Each word counts once, by its rarity and by the strongest place where
 * it stands: a name before a value before a comment, and a text that the search nearly fills before a long one.
 */
final class Ranking {
    private static final double OWN_NAME = 1;
    private static final double VALUE = 0.9;
    private static final double COMMENT = 0.7;
    private static final double NAME_OF_TABLE = 0.6;
    private static final int LONGEST_QUOTE = 60;

    /** A table or column, and some of its values among which the words were seen. */
    record Evidence(Documents.Place place, List<String> values) {}

    /** How strongly one text holds each of the words that it holds at all. */
    private record Match(Map<Word, Double> strengths, String why) {}

    private final String whole;
    private final Map<Word, Double> weights;

    Ranking(String text, Map<Word, Double> weights) {
        this.whole = Words.whole(text);
        this.weights = weights;
    }

    Hit judge(Evidence evidence) {
        Documents.Place place = evidence.place();
        String column = place.column();
        if (weights.isEmpty()) {
            // A search of signs alone, such as "?", finds the values that are just that.
            return new Hit(place.table(), column, VALUE, "value " + quote(whole));
        }
        String table = Words.prepareName(place.table().table());
        List<Match> matches = new ArrayList<>();
        if (column == null) {
            matches.add(match(table, OWN_NAME, "table name"));
        } else {
            matches.add(match(Words.prepareName(column), OWN_NAME, "column name"));
            bestValue(evidence.values()).ifPresent(matches::add);
            matches.add(match(table, NAME_OF_TABLE, "table name"));
        }
        matches.add(match(place.comment(), COMMENT, "comment " + quote(place.comment())));

        Map<Word, Double> strongest = new HashMap<>();
        matches.forEach(
                match -> match.strengths().forEach((word, strength) -> strongest.merge(word, strength, Math::max)));
        List<String> reasons = matches.stream()
                .filter(match -> !match.strengths().isEmpty())
                .sorted(Comparator.comparingDouble(match -> -score(match.strengths())))
                .map(Match::why)
                .toList();
        return new Hit(place.table(), column, score(strongest), String.join("; ", reasons));
    }

    private Optional<Match> bestValue(List<String> values) {
        return values.stream()
                .sorted()
                .max(Comparator.comparingDouble(
                        value -> score(match(value, VALUE, "").strengths())))
                .map(value -> match(value, VALUE, "value " + quote(value)));
    }

    private double score(Map<Word, Double> strengths) {
        double found = 0;
        double wanted = 0;
        for (Map.Entry<Word, Double> word : weights.entrySet()) {
            found += word.getValue() * strengths.getOrDefault(word.getKey(), 0.0);
            wanted += word.getValue();
        }
        return found / wanted;
    }

    private Match match(String text, double worth, String why) {
        List<Word> held = Words.of(text);
        Set<String> terms = terms(held);
        Set<String> asked = terms(weights.keySet());
        double filled =
                held.stream().mapToDouble(word -> share(word, asked)).average().orElse(0);
        Map<Word, Double> strengths = new HashMap<>();
        for (Word word : weights.keySet()) {
            double share = share(word, terms);
            if (share > 0) {
                strengths.put(word, worth * share * (0.7 + 0.3 * filled));
            }
        }
        return new Match(strengths, why);
    }

    private static Set<String> terms(Iterable<Word> words) {
        Set<String> terms = new HashSet<>();
        for (Word word : words) {
            terms.add(word.whole());
            terms.addAll(word.parts());
        }
        return terms;
    }

    private static double share(Word word, Set<String> terms) {
        return terms.contains(word.whole())
                ? 1
                : (double) word.parts().stream().filter(terms::contains).count()
                        / word.parts().size();
    }

    /** The text on one line; of a long one, the part around the first word that was asked for. */
    private String quote(String text) {
        List<String> pieces = List.of(text.strip().split("[\\s\\p{Cntrl}]+", -1));
        int start = 0;
        if (text.length() > LONGEST_QUOTE) {
            Set<String> asked = terms(weights.keySet());
            while (start < pieces.size()
                    && Words.of(pieces.get(start)).stream().allMatch(word -> share(word, asked) == 0)) {
                start++;
            }
            start = start == pieces.size() ? 0 : Math.max(0, start - 2);
        }
        String rest = String.join(" ", pieces.subList(start, pieces.size()));
        boolean cut = rest.codePointCount(0, rest.length()) > LONGEST_QUOTE;
        return "\"" + (start > 0 ? "…" : "")
                + (cut ? rest.substring(0, rest.offsetByCodePoints(0, LONGEST_QUOTE)) + "…" : rest) + "\"";
    }
}
