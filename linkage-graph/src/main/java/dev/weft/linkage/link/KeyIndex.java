package dev.weft.linkage.link;

import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the key columns that a column may refer to, by looking up a few of its values and the words of its name. The
 * work per column is bounded, so all columns take linear time.
 */
final class KeyIndex {
    /** A value or word that more keys than this share, as all counters share 1, points to none of them. */
    private static final int CROWD = 64;

    private static final int SAMPLED_PROBES = 8;

    /** A column of a key. */
    record Part(TableProfile table, ColumnProfile column) {}

    /** Hands over the hash of every value of a key column that is too large for its sketch. */
    interface LargeKeys {
        void read(Part part, LongConsumer hashes);
    }

    private final List<Part> parts = new ArrayList<>();
    private final Map<Long, List<Integer>> byValue = new HashMap<>();
    private final Map<String, List<Integer>> byWord = new HashMap<>();

    KeyIndex(List<TableProfile> tables, LargeKeys largeKeys) {
        for (TableProfile table : tables) {
            table.columns().stream()
                    .filter(Targets::canRefer)
                    .forEach(column -> probes(column).forEach(hash -> byValue.putIfAbsent(hash, new ArrayList<>())));
        }
        for (TableProfile table : tables) {
            Targets.keys(table).stream()
                    .flatMap(List::stream)
                    .distinct()
                    .forEach(column -> add(new Part(table, column), largeKeys));
        }
    }

    private void add(Part part, LargeKeys largeKeys) {
        int id = parts.size();
        parts.add(part);
        LongConsumer post = hash -> {
            List<Integer> holders = byValue.get(hash);
            if (holders != null && holders.size() <= CROWD && !holders.contains(id)) {
                holders.add(id);
            }
        };
        SetSketch sketch = part.column().sketch();
        IntStream.range(0, sketch.size()).mapToLong(sketch::hashAt).forEach(post);
        if (!sketch.isComplete()) {
            largeKeys.read(part, post);
        }
        Set<String> terms = terms(part.table().name().table());
        terms.addAll(terms(part.column().name()));
        terms.forEach(term ->
                byWord.computeIfAbsent(term, unused -> new ArrayList<>()).add(id));
    }

    /** The key columns that hold one of the column's probed values, or share a word with its name. */
    List<Part> lookUp(TableProfile table, ColumnProfile column) {
        Set<String> terms = terms(column.name());
        if (terms.isEmpty()) {
            terms = terms(table.name().table());
        }
        Set<Integer> found = new TreeSet<>();
        Stream.concat(
                        probes(column).stream().map(hash -> byValue.getOrDefault(hash, List.of())),
                        terms.stream().map(term -> byWord.getOrDefault(term, List.of())))
                .filter(holders -> holders.size() <= CROWD)
                .forEach(found::addAll);
        return found.stream().map(parts::get).toList();
    }

    /** The words of a name and their whole, which is rare even where each word is common. */
    private static Set<String> terms(String name) {
        List<String> words = NameMatch.subject(name);
        Set<String> terms = new HashSet<>(words);
        if (!words.isEmpty()) {
            terms.add(String.join("", words));
        }
        return terms;
    }

    /** Frequent values stand for most rows, and sampled ones for most values. */
    private static Set<Long> probes(ColumnProfile column) {
        Set<Long> probes = new LinkedHashSet<>();
        column.frequent().forEach(value -> probes.add(SetSketch.hash(value.value())));
        for (int at = 0; at < Math.min(SAMPLED_PROBES, column.sketch().size()); at++) {
            probes.add(column.sketch().hashAt(at));
        }
        return probes;
    }
}
