package dev.weft.linkage.link.candidate;

import dev.weft.linkage.link.name.NameWords;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.ValueCount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds the key columns that a column may refer to, by looking up a few of its values and the words of its name. It
 * needs only profiles, and the work per column is bounded, so all columns take linear time.
 */
final class KeyIndex {
    /** A value or word that more keys than this share, as all counters share 1, points to none of them. */
    private static final int CROWD = 64;

    private static final int PROBES = 8;
    private static final int SHORTEST_STEM = 3;
    private static final int MOST_BY_SHAPE = 3;
    private static final int LONGEST_SHAPE = 12;
    private static final String PEOPLE = "@";
    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /**
     * The keys that a column's values and its name lead to.
     *
     * @param isCommon whether so many keys hold its values that they say nothing
     */
    record Leads(Set<Site> byValue, Set<Site> byName, boolean isCommon) {}

    private final Map<Site, long[]> probes = new HashMap<>();
    private final Map<Long, List<Site>> byValue = new HashMap<>();
    private final Map<String, List<Site>> byTerm = new HashMap<>();

    /** A sketch of these holds so few of their values that a small column may meet none of them there. */
    private final Map<String, List<Site>> largeByShape = new HashMap<>();

    KeyIndex(List<Site> columns, List<Site> keys) {
        for (Site column : columns) {
            long[] hashes = probes(column.column());
            probes.put(column, hashes);
            for (long hash : hashes) {
                byValue.computeIfAbsent(hash, unused -> new ArrayList<>());
            }
        }
        keys.forEach(this::add);
    }

    private void add(Site key) {
        SetSketch sketch = key.column().sketch();
        for (int at = 0; at < sketch.size(); at++) {
            List<Site> holders = byValue.get(sketch.hashAt(at));
            if (holders != null && holders.size() <= CROWD) {
                holders.add(key);
            }
        }
        Set<String> terms = terms(key.tableName());
        terms.addAll(terms(key.name()));
        terms.add("=" + key.tableName().whole());
        if (key.tableName().isOfPeople()) {
            terms.add(PEOPLE);
        }
        terms.forEach(term -> post(byTerm, term, key));
        if (!sketch.isComplete() && key.keyRank() > 0 && key.isNearlyUnique()) {
            shapes(key).forEach(shape -> post(largeByShape, shape, key));
        }
    }

    private static void post(Map<String, List<Site>> index, String term, Site key) {
        List<Site> holders = index.computeIfAbsent(term, unused -> new ArrayList<>());
        if (holders.size() <= CROWD) {
            holders.add(key);
        }
    }

    Leads lookUp(Site column) {
        Set<Site> holding = new LinkedHashSet<>();
        int common = 0;
        int rare = 0;
        for (long hash : probes.getOrDefault(column, new long[0])) {
            List<Site> holders = byValue.getOrDefault(hash, List.of());
            if (holders.size() > CROWD) {
                common++;
            } else if (!holders.isEmpty()) {
                rare++;
                holding.addAll(holders);
            }
        }
        boolean isCommon = common > 0 && 2 * common >= rare;
        if (isCommon) {
            holding.clear();
        } else {
            holding.addAll(tooLargeToTell(column));
        }
        return new Leads(holding, named(column), isCommon);
    }

    private Set<Site> named(Site column) {
        NameWords name = column.name().isBare() ? column.tableName() : column.name();
        Set<String> terms = terms(name);
        List<String> words = name.subject();
        // A table's whole name stays rare where each of its words is common.
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= words.size(); to++) {
                String table = String.join("", words.subList(from, to));
                terms.add("=" + table);
                column.tableName().beginnings().forEach(module -> terms.add("=" + module + table));
            }
        }
        if (column.name().isRole()) {
            terms.add(PEOPLE);
        }
        Set<Site> found = new LinkedHashSet<>();
        terms.stream()
                .map(term -> byTerm.getOrDefault(term, List.of()))
                .filter(holders -> holders.size() <= CROWD)
                .forEach(found::addAll);
        return found;
    }

    /** Large keys whose values look like the column's, where their sketch can neither show nor rule out a match. */
    private List<Site> tooLargeToTell(Site column) {
        SetSketch sample = column.column().sketch();
        long last = sample.hashAt(Math.min(PROBES, sample.size()) - 1);
        return shapes(column).stream()
                .limit(1)
                .map(shape -> largeByShape.getOrDefault(shape, List.of()))
                .filter(keys -> keys.size() <= CROWD)
                .flatMap(List::stream)
                .filter(key -> last > key.column().sketch().limit())
                .filter(key -> sample.hashAt(0) > key.column().sketch().limit()
                        || key.column().sketch().rowsOf(sample.hashAt(0)) > 0)
                .sorted(Comparator.comparingDouble(key -> -key.keyRank()))
                .limit(MOST_BY_SHAPE)
                .toList();
    }

    /** How some values are built, the most frequent first: {@code AB-123} is "a-9". All whole numbers are alike. */
    private static List<String> shapes(Site site) {
        return site.column().frequent().stream()
                .map(value -> value.value().strip())
                .map(value ->
                        DIGITS.matcher(LETTERS.matcher(value).replaceAll("a")).replaceAll("9"))
                // Digests mix letters and digits at random.
                .map(shape -> shape.length() > LONGEST_SHAPE ? "digest" : shape)
                .distinct()
                .toList();
    }

    /** The words of a name, their beginnings, which abbreviations keep, and their whole. */
    private static Set<String> terms(NameWords name) {
        Set<String> terms = new LinkedHashSet<>();
        if (!name.isBare() && !name.isOpaque()) {
            terms.addAll(name.subject());
            name.subject().stream()
                    .filter(word -> word.length() >= SHORTEST_STEM && Character.isLetter(word.charAt(0)))
                    .forEach(word -> terms.add(word.substring(0, SHORTEST_STEM) + "*"));
            terms.add(name.whole());
        }
        return terms;
    }

    /** Frequent values stand for most rows. The least hashes are those that a large key's sketch holds too. */
    private static long[] probes(ColumnProfile column) {
        SetSketch sketch = column.sketch();
        // Damage makes many values of one row each, which must not take every place.
        IntStream repeated = IntStream.range(0, sketch.size())
                .filter(at -> sketch.rowsAt(at) > 1)
                .limit(PROBES);
        return LongStream.concat(
                        column.frequent().stream().map(ValueCount::value).mapToLong(SetSketch::hash),
                        IntStream.concat(IntStream.range(0, Math.min(PROBES, sketch.size())), repeated)
                                .mapToLong(sketch::hashAt))
                .distinct()
                .toArray();
    }
}
