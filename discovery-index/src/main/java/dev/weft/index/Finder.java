package dev.weft.index;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.IOSupplier;

/** Searches the tables and columns of some sources and types. It serves one thread, while the index is open. */
public final class Finder {
    /** How many places are judged beyond those asked for, since their estimates may be off. */
    private static final int SPARE_PLACES = 40;
    /** The part of a score that is the words' alone, when a range is given too. */
    private static final double WORDS_BESIDE_RANGE = 0.4;

    private final IndexSearcher searcher;
    private final Numbering places;
    private final BitSet shown;
    private final boolean isOfTypes;
    private final Function<IOException, RuntimeException> failure;

    Finder(
            IndexSearcher searcher,
            Numbering places,
            Set<String> sources,
            Set<String> types,
            Function<IOException, RuntimeException> failure) {
        this.searcher = searcher;
        this.places = places;
        this.shown = places.select(sources, types);
        this.isOfTypes = !types.isEmpty();
        this.failure = failure;
    }

    /**
     * The tables and columns that best match some words, a range or both. Any text is a valid search. With neither, the
     * columns of the types are listed, if there are types.
     */
    public List<Hit> search(String text, Optional<Range> range, int limit) {
        return read(() -> {
            if (range.isPresent()) {
                RangeSearch fits = new RangeSearch(searcher, places, shown, range.get());
                return text.isBlank() ? inRange(fits, limit) : byWordsInRange(text, fits, limit);
            }
            if (text.isBlank()) {
                return isOfTypes
                        ? shown.stream()
                                .limit(limit)
                                .mapToObj(place -> Hit.ofType(places.get(place), places.type(place), 1))
                                .toList()
                        : List.of();
            }
            return byWords(text, limit);
        });
    }

    private List<Hit> byWords(String text, int limit) throws IOException {
        KeywordSearch words = words(text, shown);
        List<Hit> hits = new ArrayList<>();
        for (int place : best(words.holders(isOfTypes), words::estimate, limit + SPARE_PLACES)) {
            hits.add(words.judge(place));
        }
        return hits.isEmpty() ? byPartsOfCodes(text, limit) : ranked(hits, limit);
    }

    /** What was taken for a code may be a name with a number in it, misspelt or in another order: slaes_2021. */
    private List<Hit> byPartsOfCodes(String text, int limit) throws IOException {
        KeywordSearch parts = partsOfName(text);
        BitSet holders = new BitSet();
        parts.holders(false).stream()
                .filter(place -> parts.share(place) >= KeywordSearch.ALL_WORDS)
                .forEach(holders::set);
        List<Hit> hits = new ArrayList<>();
        for (int place : best(holders, parts::estimate, limit)) {
            hits.add(parts.judge(place));
        }
        return ranked(hits, limit);
    }

    private KeywordSearch partsOfName(String name) throws IOException {
        return new KeywordSearch(searcher, places, shown, name, Keyword.ofName(name), KeywordSearch.NOT_IN_VALUES);
    }

    private List<Hit> inRange(RangeSearch fits, int limit) throws IOException {
        List<Hit> hits = new ArrayList<>();
        for (int place : best(fits.columns(), fits::fit, limit)) {
            hits.add(plain(place, fits.fit(place), fits.why(place)));
        }
        return hits;
    }

    private List<Hit> byWordsInRange(String text, RangeSearch fits, int limit) throws IOException {
        KeywordSearch words = words(text, fits.columns());
        IntToDoubleFunction factor = place -> WORDS_BESIDE_RANGE + (1 - WORDS_BESIDE_RANGE) * fits.fit(place);
        List<Hit> hits = new ArrayList<>();
        for (int place :
                best(words.holders(true), at -> words.estimate(at) * factor.applyAsDouble(at), limit + SPARE_PLACES)) {
            Hit hit = words.judge(place);
            hits.add(new Hit(
                    hit.table(),
                    hit.column(),
                    hit.score() * factor.applyAsDouble(place),
                    hit.why() + "; " + fits.why(place),
                    hit.highlights()));
        }
        return ranked(hits, limit);
    }

    private KeywordSearch words(String text, BitSet among) throws IOException {
        return new KeywordSearch(searcher, places, among, text, Keyword.of(text), KeywordSearch.EVERYWHERE);
    }

    /** The columns that can stand for a name of a schema. */
    public List<Cover> covers(String name) {
        return new CoverSearch(places, shown, name, text -> read(() -> partsOfName(text)), failure).all();
    }

    private Hit plain(int place, double score, String why) {
        return new Hit(places.get(place).table(), places.get(place).column(), score, why, List.of());
    }

    /** The places of the highest scores, and among equals the first by name. */
    private List<Integer> best(BitSet among, IntToDoubleFunction score, int count) {
        double[] scores = new double[places.count()];
        among.stream().forEach(place -> scores[place] = score.applyAsDouble(place));
        return among.stream()
                .boxed()
                .collect(Comparators.least(
                        count,
                        Comparator.<Integer>comparingDouble(place -> -scores[place])
                                .thenComparing(place -> place)));
    }

    private static List<Hit> ranked(List<Hit> hits, int limit) {
        return hits.stream()
                .filter(hit -> hit.score() > 0)
                .sorted(Hit.BEST_FIRST)
                .limit(limit)
                .toList();
    }

    private <T> T read(IOSupplier<T> reading) {
        try {
            return reading.get();
        } catch (IOException e) {
            throw failure.apply(e);
        }
    }
}
