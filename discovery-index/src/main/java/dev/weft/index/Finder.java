package dev.weft.index;

import com.google.common.collect.Comparators;
import dev.weft.index.Documents.Place;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.search.IndexSearcher;

/** Searches the tables and columns of some sources and types. It serves one thread, while the index is open. */
public final class Finder {
    /** How many places are judged beyond those asked for, since their estimates may be off. */
    private static final int SPARE_PLACES = 40;
    /** The part of a score that is the words' alone, when a range is given too. */
    private static final double WORDS_BESIDE_RANGE = 0.4;

    private static final double OF_TYPE = 0.55;
    private static final double ALL_WORDS = 0.999;
    private static final double HALF_THE_WORDS = 0.4;

    private final IndexSearcher searcher;
    private final Places places;
    private final BitSet shown;
    private final boolean isOfTypes;
    private final Function<IOException, RuntimeException> failure;

    private interface Reading<T> {
        T read() throws IOException;
    }

    Finder(
            IndexSearcher searcher,
            Places places,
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
                                .mapToObj(place -> ofType(place, 1))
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
        return ranked(hits, limit);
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

    /**
     * The columns that can stand for a name: those whose name, comment and table hold all its words, and those of the
     * semantic type of that name. If there are none, about half of the words will do.
     */
    public List<Cover> covers(String name) {
        KeywordSearch words = read(() ->
                new KeywordSearch(searcher, places, shown, name, Keyword.ofName(name), KeywordSearch.NOT_IN_VALUES));
        List<Cover> covers = new ArrayList<>();
        List<Cover> partial = new ArrayList<>();
        BitSet covering = new BitSet();
        words.holders(false).stream().forEach(place -> {
            Place at = places.get(place);
            double share = words.share(place);
            if (at.column() != null && share >= HALF_THE_WORDS) {
                covering.set(place, share >= ALL_WORDS);
                (share >= ALL_WORDS ? covers : partial)
                        .add(new Cover(
                                at.table(), at.column(), words.estimate(place), () -> read(() -> words.judge(place))));
            }
        });
        Map<String, Boolean> isMeant = new HashMap<>();
        shown.stream()
                .filter(place -> !covering.get(place)
                        && isMeant.computeIfAbsent(places.type(place), type -> isTypeNamed(type, name)))
                .forEach(place -> covers.add(new Cover(
                        places.get(place).table(),
                        Objects.requireNonNull(places.get(place).column()),
                        OF_TYPE,
                        () -> ofType(place, OF_TYPE))));
        return covers.isEmpty() ? partial : covers;
    }

    private static boolean isTypeNamed(String type, String name) {
        return !type.equals(Documents.TYPE_OF_TABLE)
                && Role.find(type).isEmpty()
                && Names.words(type).equals(Names.words(name));
    }

    private Hit ofType(int place, double score) {
        return plain(place, score, "is of type " + places.type(place));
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

    private <T> T read(Reading<T> reading) {
        try {
            return reading.read();
        } catch (IOException e) {
            throw failure.apply(e);
        }
    }
}
