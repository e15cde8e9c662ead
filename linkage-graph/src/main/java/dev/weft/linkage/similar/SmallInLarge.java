package dev.weft.linkage.similar;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.ValueCount;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Finds a column inside one so much larger that its sketch holds too few of the small one's values. The small column's
 * frequent values say where to look, and a fair sample of its values then says how much of it is there.
 */
final class SmallInLarge {
    /** Takes the places of two columns, and how much of the smaller the larger holds. */
    interface Finding {
        void accept(int smaller, int larger, Shared shared);
    }

    private static final int SAMPLE = 64;
    private static final int VOTES_PER_VALUE = 60;

    private final List<Member> columns;
    private final ValueLookup lookup;
    private final Likeness likeness;
    private final Map<ColumnName, Integer> large = new HashMap<>();

    /** Takes the columns in order of size. */
    SmallInLarge(List<Member> columns, ValueLookup lookup, Likeness likeness) {
        this.columns = columns;
        this.lookup = lookup;
        this.likeness = likeness;
        for (int at = 0; at < columns.size(); at++) {
            if (!sketch(at).isComplete()) {
                large.put(columns.get(at).name(), at);
            }
        }
    }

    void find(Finding finding) {
        if (large.isEmpty()) {
            return;
        }
        SetSketch coarsest = large.values().stream()
                .map(this::sketch)
                .min(Comparator.comparingLong(SetSketch::limit))
                .orElseThrow();
        Map<Integer, List<String>> probes = new TreeMap<>();
        for (int at = 0; at < columns.size(); at++) {
            if (!SimilarValues.sketchesTell(sketch(at), coarsest)) {
                probes.put(
                        at,
                        profile(at).frequent().stream().map(ValueCount::value).toList());
            }
        }
        Map<String, int[]> probed = new HashMap<>();
        holders(probes.values(), large.keySet())
                .forEach((value, holders) -> probed.put(
                        value,
                        holders.stream()
                                .mapToInt(holder -> Objects.requireNonNull(large.get(holder)))
                                .sorted()
                                .toArray()));
        Map<Integer, List<String>> samples = new TreeMap<>();
        Map<Integer, List<Integer>> candidates = new HashMap<>();
        probes.forEach((small, values) -> {
            for (int larger : likeliest(small, values, probed)) {
                if (fillsRangeOf(profile(larger), profile(small))) {
                    int all = (int) SimilarValues.size(profile(small));
                    finding.accept(small, larger, new Shared(all, all));
                } else {
                    candidates
                            .computeIfAbsent(small, unused -> new ArrayList<>())
                            .add(larger);
                    samples.computeIfAbsent(small, unused -> sample(small, values));
                }
            }
        });
        // Each table is asked only about its own candidates, so that a new sample costs few scans.
        Map<TableName, SetMultimap<Integer, Integer>> byTable = new TreeMap<>();
        candidates.forEach((small, all) -> all.forEach(
                larger -> byTable.computeIfAbsent(columns.get(larger).table(), unused -> TreeMultimap.create())
                        .put(small, larger)));
        byTable.values().forEach(pairs -> measure(pairs, samples, finding));
    }

    /** Takes pairs of a small column and a larger one. */
    private void measure(SetMultimap<Integer, Integer> pairs, Map<Integer, List<String>> samples, Finding finding) {
        Map<String, Set<ColumnName>> sampled = holders(
                pairs.keySet().stream().map(samples::get).toList(),
                pairs.values().stream()
                        .map(larger -> columns.get(larger).name())
                        .collect(Collectors.toSet()));
        pairs.forEach((small, larger) -> {
            List<String> values = Objects.requireNonNull(samples.get(small));
            ColumnName name = columns.get(larger).name();
            long found = values.stream()
                    .filter(value -> sampled.getOrDefault(value, Set.of()).contains(name))
                    .count();
            finding.accept(small, larger, new Shared(values.size(), (int) found));
        });
    }

    private Map<String, Set<ColumnName>> holders(Collection<List<String>> values, Set<ColumnName> among) {
        Set<String> distinct = new HashSet<>();
        values.forEach(distinct::addAll);
        return lookup.holders(distinct, among);
    }

    /** The larger columns that hold most of some values. A value that very many hold votes for the smallest. */
    private List<Integer> likeliest(int small, List<String> values, Map<String, int[]> holders) {
        Map<Integer, Integer> votes = new TreeMap<>();
        for (String value : values) {
            int[] places = holders.getOrDefault(value, new int[0]);
            int own = Arrays.binarySearch(places, small);
            Arrays.stream(places, own < 0 ? -own - 1 : own + 1, places.length)
                    .filter(larger -> !SimilarValues.sketchesTell(sketch(small), sketch(larger)))
                    .limit(VOTES_PER_VALUE)
                    .forEach(larger -> votes.merge(larger, 1, Integer::sum));
        }
        return votes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(likeness.best())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The values with the least hashes, which are the same in whatever order they come. */
    private List<String> sample(int small, List<String> frequent) {
        if (frequent.size() == profile(small).distinct()) {
            return frequent;
        }
        TreeMap<Long, String> least = new TreeMap<>();
        lookup.values(columns.get(small).name(), value -> {
            long hash = SetSketch.hash(value);
            // Of a vast column the lookup has only the words, which the sketch tells from values.
            if (sketch(small).rowsOf(hash) > 0) {
                least.merge(hash, value, (left, right) -> left.compareTo(right) < 0 ? left : right);
            }
            if (least.size() > SAMPLE) {
                least.pollLastEntry();
            }
        });
        return List.copyOf(least.values());
    }

    /** Whether a column has every whole number from the least to the greatest of another, as a counter has. */
    private static boolean fillsRangeOf(ColumnProfile larger, ColumnProfile small) {
        if (!larger.type().isInteger() || !small.type().isInteger()) {
            return false;
        }
        BigDecimal least = new BigDecimal(Objects.requireNonNull(larger.min()));
        BigDecimal greatest = new BigDecimal(Objects.requireNonNull(larger.max()));
        return greatest.subtract(least).compareTo(BigDecimal.valueOf(larger.distinct() - 1)) == 0
                && least.compareTo(new BigDecimal(Objects.requireNonNull(small.min()))) <= 0
                && greatest.compareTo(new BigDecimal(Objects.requireNonNull(small.max()))) >= 0;
    }

    private ColumnProfile profile(int at) {
        return columns.get(at).column();
    }

    private SetSketch sketch(int at) {
        return profile(at).sketch();
    }
}
