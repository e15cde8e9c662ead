package dev.weft.index;

import dev.weft.index.Documents.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.jspecify.annotations.Nullable;

/**
 * Retrieves the places that hold some keywords. It estimates the score of each from the postings alone, so that only
 * the promising ones have their values read and put before the {@link HitRanking}.
 */
final class KeywordSearch {
    static final List<String> EVERYWHERE = List.of(Documents.NAME, Documents.COMMENT, Documents.VALUE);
    static final List<String> NOT_IN_VALUES = List.of(Documents.NAME, Documents.COMMENT);
    /** A share of 1, but for rounding. */
    static final double ALL_WORDS = 0.999;

    private static final int MOST_FORGIVEN = 8;
    private static final int WORDS_OF_PHRASE = 8;
    private static final int GAPS_IN_PHRASE = 4;
    private static final int MOST_PHRASE_CHECKS = 2_000;
    /** The guess at how much of its worth a text has that was not read yet. */
    private static final double UNREAD = 0.85;

    private final Numbering places;
    private final BitSet shown;
    private final AllMatches postings;
    private final StoredFields stored;
    private final List<Occurrences> keywords = new ArrayList<>();
    private final HitRanking ranking;
    private final BitSet holders = new BitSet();
    private final BitSet named = new BitSet();
    private final BitSet wholeValues = new BitSet();
    private final BitSet phrases = new BitSet();
    /** For each column, the document of values that promises most. */
    private final int[] bestRun;

    private int phraseChecks;

    /**
     * Looks the keywords up.
     *
     * @param text what the keywords were taken from
     * @param shown the places that count
     */
    KeywordSearch(
            IndexSearcher searcher,
            Numbering places,
            BitSet shown,
            String text,
            List<Keyword> asked,
            List<String> fields)
            throws IOException {
        this.places = places;
        this.shown = shown;
        this.postings = new AllMatches(searcher, places);
        this.stored = searcher.storedFields();
        this.bestRun = new int[places.count()];
        Arrays.fill(bestRun, Numbering.NONE);
        for (Keyword keyword : asked) {
            Occurrences found = new Occurrences(keyword, postings, places, shown, fields);
            if (keywords.size() < MOST_FORGIVEN) {
                found.forgive();
            }
            keywords.add(found);
            holders.or(found.holders());
            named.or(found.named());
        }
        List<SoughtKeyword> sought = keywords.stream().map(Occurrences::sought).toList();
        String whole = text.strip().length() <= Documents.LONGEST_WHOLE_VALUE ? WordCutter.whole(text) : null;
        this.ranking = new HitRanking(whole, sought);
        if (fields.contains(Documents.VALUE)) {
            chooseRuns();
            preferWholeValues(whole);
            preferPhrases(asked);
            holders.or(wholeValues);
        }
    }

    private void chooseRuns() {
        BitSet runs = new BitSet();
        keywords.forEach(keyword -> runs.or(keyword.runs()));
        double[] best = new double[places.count()];
        runs.stream().forEach(run -> {
            int place = places.ofDocument(run);
            double promise = ranking.score(keyword -> inRun(keywords.get(keyword), run));
            if (promise > best[place]) {
                best[place] = promise;
                bestRun[place] = run;
            }
        });
    }

    private void preferWholeValues(@Nullable String whole) throws IOException {
        if (whole != null) {
            postings.ofTerm(Documents.WHOLE_VALUE, whole, run -> prefer(run, wholeValues));
        }
    }

    /** A document holds many values, so words promise more where they stand together in one. */
    private void preferPhrases(List<Keyword> asked) throws IOException {
        String[] phrase = asked.stream()
                .flatMap(keyword -> keyword.parts().stream())
                .limit(WORDS_OF_PHRASE)
                .toArray(String[]::new);
        if (asked.size() > 1) {
            postings.ofQuery(
                    new PhraseQuery(GAPS_IN_PHRASE, Documents.VALUE, phrase),
                    run -> !wholeValues.get(places.ofDocument(run))
                            && !phrases.get(places.ofDocument(run))
                            && phraseChecks++ < MOST_PHRASE_CHECKS,
                    run -> prefer(run, phrases));
        }
    }

    private void prefer(int run, BitSet reason) {
        reason.set(places.ofDocument(run));
        bestRun[places.ofDocument(run)] = run;
    }

    /**
     * The places whose own name, comment or values hold a keyword.
     *
     * @param byTableToo whether it is enough for a column that its table's name does
     */
    BitSet holders(boolean byTableToo) {
        BitSet all = (BitSet) holders.clone();
        if (byTableToo) {
            named.stream()
                    .filter(place -> places.tableOf(place) == place)
                    .forEach(table -> all.set(table, places.endOf(table)));
        }
        all.and(shown);
        return all;
    }

    /** The score that a place is likely to get. It is exact for a place that matches by names alone. */
    double estimate(int place) {
        return wholeValues.get(place) && !named.get(place)
                ? HitRanking.WHOLE_VALUE
                : ranking.score(keyword -> strength(place, keyword));
    }

    /** The share of the keywords, by weight, that a place holds in any way. */
    double share(int place) {
        return ranking.score(keyword -> strength(place, keyword) > 0 ? 1 : 0);
    }

    private double strength(int place, int at) {
        Occurrences keyword = keywords.get(at);
        Place name = places.get(place);
        String column = name.column();
        double strength = wholeValues.get(place) ? HitRanking.WHOLE_VALUE : inValues(keyword, place);
        if (column != null && keyword.named().get(place)) {
            strength = Math.max(strength, ranking.name(column).strength(at, HitRanking.OWN_NAME));
        }
        if (keyword.named().get(places.tableOf(place))) {
            double worth = column == null ? HitRanking.OWN_NAME : HitRanking.NAME_OF_TABLE;
            strength = Math.max(strength, ranking.name(name.table().table()).strength(at, worth));
        }
        Closeness comment = keyword.inComment(place);
        return comment == null ? strength : Math.max(strength, comment.strength(HitRanking.COMMENT * UNREAD));
    }

    private double inValues(Occurrences keyword, int place) {
        Closeness anywhere = keyword.inValues(place);
        if (anywhere == null) {
            return 0;
        }
        return phrases.get(place)
                ? HitRanking.VALUE
                : Math.max(inRun(keyword, bestRun[place]), anywhere.strength(HitRanking.OTHER_VALUE * UNREAD));
    }

    private static double inRun(Occurrences keyword, int run) {
        Closeness closeness = keyword.inRun(run);
        return closeness == null ? 0 : closeness.strength(HitRanking.VALUE * (keyword.isWholeIn(run) ? 1 : UNREAD));
    }

    /** Reads what a place holds of the keywords, and has it ranked. */
    Hit judge(int place) throws IOException {
        Set<Integer> runs = new LinkedHashSet<>();
        if (bestRun[place] != Numbering.NONE) {
            runs.add(bestRun[place]);
        }
        String comment = "";
        for (Occurrences keyword : keywords) {
            if (keyword.inValues(place) != null && keyword.inRun(bestRun[place]) == null) {
                runs.add(keyword.bestRun(place));
            }
            if (keyword.inComment(place) != null && comment.isEmpty()) {
                comment = Objects.requireNonNull(
                        stored.document(places.nameDocument(place)).get(Documents.COMMENT));
            }
        }
        List<String> values = new ArrayList<>();
        for (int run : runs) {
            values.addAll(List.of(stored.document(run).getValues(Documents.VALUE)));
        }
        return ranking.judge(new HitRanking.Evidence(places.get(place), comment, values));
    }
}
