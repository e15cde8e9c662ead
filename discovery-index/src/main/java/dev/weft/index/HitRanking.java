package dev.weft.index;

import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.TableName;
import dev.weft.index.Documents.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Scores what a search retrieved, and says why. Each keyword counts once, by its rarity and by the strongest place
 * where it stands: a name before a value before a comment, and a text that the search nearly fills before a long one.
 * It knows nothing of the index.
 */
final class HitRanking {
    static final double OWN_NAME = 1;
    static final double WHOLE_VALUE = 0.9;
    static final double VALUE = 0.88;
    static final double COMMENT = 0.7;
    static final double NAME_OF_TABLE = 0.6;
    /** For a keyword that stands in another value than the best one. */
    static final double OTHER_VALUE = 0.5;

    private static final int MOST_QUOTES = 3;

    /** A table or column, and its comment and some of its values if the keywords were seen in them. */
    record Evidence(Place place, String comment, List<String> values) {}

    /** A text that matched, and the field that shows it: a reason quotes what no other field shows. */
    private record Reason(String label, String field, TextMatch match, double worth) {
        double strength(int keyword) {
            return match.strength(keyword, worth);
        }
    }

    private final @Nullable String whole;
    private final List<SoughtKeyword> sought;
    private final double allWeight;
    private final Map<String, TextMatch> names = new HashMap<>();

    /** Takes the whole search, folded, unless it is too long to be a value. */
    HitRanking(@Nullable String whole, List<SoughtKeyword> sought) {
        this.whole = whole;
        this.sought = sought;
        this.allWeight = sought.stream().mapToDouble(SoughtKeyword::weight).sum();
    }

    TextMatch name(String name) {
        return names.computeIfAbsent(name, unused -> TextMatch.of(WordCutter.ofName(name), sought));
    }

    /** The score of a place that holds each keyword with some strength. */
    double score(IntToDoubleFunction strength) {
        double found = 0;
        for (int keyword = 0; keyword < sought.size(); keyword++) {
            found += sought.get(keyword).weight() * strength.applyAsDouble(keyword);
        }
        // A search of signs alone, such as "?", retrieves the values that are just that.
        return sought.isEmpty() ? WHOLE_VALUE : found / allWeight;
    }

    Hit judge(Evidence evidence) {
        TableName table = evidence.place().table();
        String column = evidence.place().column();
        List<Reason> reasons = new ArrayList<>();
        if (column != null) {
            reasons.add(new Reason("column name", Hit.COLUMN, name(column), OWN_NAME));
        }
        reasons.addAll(bestValues(evidence.values()));
        reasons.add(
                new Reason("table name", Hit.TABLE, name(table.table()), column == null ? OWN_NAME : NAME_OF_TABLE));
        reasons.add(new Reason("comment", Hit.WHY, TextMatch.of(evidence.comment(), sought), COMMENT));
        List<Reason> all = List.copyOf(reasons);
        reasons.removeIf(reason -> !counts(reason, all));
        reasons.sort(Comparator.comparingDouble(reason -> -score(reason::strength)));

        StringBuilder why = new StringBuilder();
        List<Highlight> highlights = new ArrayList<>();
        for (Reason reason : reasons) {
            why.append(why.isEmpty() ? "" : "; ").append(reason.label());
            if (reason.field().equals(Hit.WHY)) {
                highlights.addAll(reason.match().quote(why.append(' ')));
            } else {
                int offset = table.toString().length() - table.table().length();
                highlights.addAll(
                        reason.match().highlights(reason.field(), reason.field().equals(Hit.TABLE) ? offset : 0));
            }
            why.append(reason.match().forgiven());
        }
        double score = reasons.isEmpty() ? 0 : score(keyword -> strongest(reasons, keyword));
        return new Hit(table, column, score, why.toString(), List.copyOf(highlights));
    }

    /** A prefix or misspelling is not worth telling of where the keyword also stands more strongly. */
    private boolean counts(Reason reason, List<Reason> all) {
        for (int keyword = 0; keyword < sought.size(); keyword++) {
            if (reason.strength(keyword) > 0 && reason.strength(keyword) == strongest(all, keyword)) {
                return true;
            }
        }
        return !reason.match().isEmpty() && reason.match().forgiven().isEmpty();
    }

    /** The value that matches best, and others for the keywords that it lacks. */
    private List<Reason> bestValues(List<String> values) {
        List<Reason> matches = new ArrayList<>();
        for (String value : values) {
            if (value.length() <= Documents.LONGEST_WHOLE_VALUE
                    && WordCutter.whole(value).equals(whole)) {
                return List.of(new Reason("value", Hit.WHY, TextMatch.whole(value, sought), WHOLE_VALUE));
            }
        }
        for (String value : values.stream().sorted().toList()) {
            TextMatch match = TextMatch.of(value, sought);
            if (!match.isEmpty()) {
                matches.add(new Reason("value", Hit.WHY, match, VALUE));
            }
        }
        List<Reason> chosen = new ArrayList<>();
        while (chosen.size() < MOST_QUOTES) {
            Reason next = mostAdding(matches, chosen);
            if (next == null) {
                break;
            }
            chosen.add(chosen.isEmpty() ? next : new Reason(next.label(), next.field(), next.match(), OTHER_VALUE));
        }
        return chosen;
    }

    private @Nullable Reason mostAdding(List<Reason> matches, List<Reason> chosen) {
        Reason best = null;
        double most = 0;
        for (Reason match : matches) {
            double adds = score(keyword -> strongest(chosen, keyword) > 0 ? 0 : match.strength(keyword));
            if (adds > most) {
                best = match;
                most = adds;
            }
        }
        return best;
    }

    private static double strongest(List<Reason> reasons, int keyword) {
        double strongest = 0;
        for (Reason reason : reasons) {
            strongest = Math.max(strongest, reason.strength(keyword));
        }
        return strongest;
    }
}
