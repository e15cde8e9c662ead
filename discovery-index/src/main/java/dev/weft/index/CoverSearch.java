package dev.weft.index;

import dev.weft.index.Documents.Place;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.Role;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds the columns that can stand for one name of a schema: those whose name, comment and table hold all its words,
 * the {@code name} or {@code title} of a table of that name, those of the semantic type of that name, and those that
 * only lack a last word that goes without saying.
 */
final class CoverSearch {
    private static final double WITHOUT_LAST_WORD = 0.7;
    private static final double LABEL = 0.95;
    private static final double OF_TYPE = 0.55;
    /** Who asks for a customer would rather have its name than a customer_id. */
    private static final double UNASKED_IDENTIFIER = 0.8;

    private static final Set<List<String>> LABELS = Set.of(List.of("name"), List.of("title"));

    private static final Set<String> TIMES = Set.of(Role.TIME.toString(), "date", "timestamp");

    private final Numbering places;
    private final BitSet shown;
    private final List<String> wanted;
    private final Function<String, KeywordSearch> search;
    private final KeywordSearch words;
    private final Function<IOException, RuntimeException> failure;
    private final Map<Integer, Cover> covers = new TreeMap<>();
    private final Map<String, Boolean> isUnaskedIdentifier = new HashMap<>();

    CoverSearch(
            Numbering places,
            BitSet shown,
            String name,
            Function<String, KeywordSearch> search,
            Function<IOException, RuntimeException> failure) {
        this.places = places;
        this.shown = shown;
        this.wanted = Names.words(name);
        this.search = search;
        this.words = search.apply(name);
        this.failure = failure;
    }

    List<Cover> all() {
        addHolding();
        addLabels();
        addOfType();
        if (wanted.size() > 1) {
            addWithoutLastWord();
        }
        return List.copyOf(covers.values());
    }

    private void addHolding() {
        words.holders(false).stream().forEach(place -> {
            String column = places.get(place).column();
            if (column != null && words.share(place) >= KeywordSearch.ALL_WORDS) {
                boolean isUnasked = isUnaskedIdentifier.computeIfAbsent(column, this::endsInUnaskedIdentifier);
                add(place, words.estimate(place) * (isUnasked ? UNASKED_IDENTIFIER : 1), () -> judged(words, place));
            }
        });
    }

    private boolean endsInUnaskedIdentifier(String column) {
        List<String> parts = Names.words(column);
        return parts.size() > 1
                && Names.isIdentifying(parts.get(parts.size() - 1))
                && wanted.stream().noneMatch(word -> word.endsWith(parts.get(parts.size() - 1)));
    }

    private void addLabels() {
        words.holders(true).stream().forEach(place -> {
            String column = places.get(place).column();
            if (column != null
                    && words.estimate(places.tableOf(place)) >= KeywordSearch.ALL_WORDS
                    && LABELS.contains(Names.words(column))) {
                add(place, LABEL, () -> judged(words, place));
            }
        });
    }

    /** A phone number may be called phone, an email address email, and an order date ordered. */
    private void addWithoutLastWord() {
        String last = wanted.get(wanted.size() - 1);
        if (!List.of("name", "number", "code", "address", "date", "time").contains(last)) {
            return;
        }
        KeywordSearch rest = search.apply(String.join(" ", wanted.subList(0, wanted.size() - 1)));
        rest.holders(false).stream()
                .filter(place -> places.tableOf(place) != place)
                .forEach(place -> {
                    boolean isJustThat = rest.estimate(place) >= KeywordSearch.ALL_WORDS;
                    boolean fits = switch (last) {
                        case "date", "time" ->
                            TIMES.contains(places.type(place)) && rest.share(place) >= KeywordSearch.ALL_WORDS;
                        case "address" ->
                            isJustThat && Role.find(places.type(place)).isEmpty();
                        default -> isJustThat;
                    };
                    if (fits) {
                        add(place, WITHOUT_LAST_WORD * rest.estimate(place), () -> judged(rest, place));
                    }
                });
    }

    private void addOfType() {
        Map<String, Boolean> isMeant = new HashMap<>(Map.of(Documents.TYPE_OF_TABLE, false));
        shown.stream()
                .filter(place -> isMeant.computeIfAbsent(places.type(place), this::isWantedType))
                .forEach(
                        place -> add(place, OF_TYPE, () -> Hit.ofType(places.get(place), places.type(place), OF_TYPE)));
    }

    private boolean isWantedType(String type) {
        return Role.find(type).isEmpty() && Names.words(type).equals(wanted);
    }

    private void add(int place, double strength, Supplier<Hit> hit) {
        Place at = places.get(place);
        covers.merge(
                place,
                new Cover(at.table(), Objects.requireNonNull(at.column()), strength, hit),
                (known, other) -> other.strength() > known.strength() ? other : known);
    }

    private Hit judged(KeywordSearch by, int place) {
        try {
            return by.judge(place);
        } catch (IOException e) {
            throw failure.apply(e);
        }
    }
}
