package dev.weft.linkage.similar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What scans of tables found in the last run and in this one, so that an unchanged table is not asked the same again. */
public final class ScanMemory {
    /** The digests of some terms, and those of them that each column holds. */
    public record Search(Set<Long> sought, List<Held> columns) {}

    public record Held(ColumnName column, Set<Long> terms) {}

    /** What one run leaves for the next. */
    public record Saved(List<Search> searches) {}

    private record Known(Set<Long> sought, Set<Long> held) {}

    private final ListMultimap<ColumnName, Known> earlier = ArrayListMultimap.create();
    private final List<Search> searches = new ArrayList<>();

    public ScanMemory(Saved last, Set<TableName> changed) {
        for (Search search : last.searches()) {
            search.columns().stream()
                    .filter(held -> !changed.contains(held.column().table()))
                    .forEach(held -> earlier.put(held.column(), new Known(search.sought(), held.terms())));
        }
    }

    static long digest(String term) {
        return Hashing.murmur3_128().hashString(term, UTF_8).asLong();
    }

    /** Tells for any column which of these terms it was not searched for. Most columns share one earlier search. */
    Function<ColumnName, Set<Long>> open(Set<Long> terms) {
        IdentityHashMap<Set<Long>, Set<Long>> left = new IdentityHashMap<>();
        return column -> earlier.get(column).stream()
                .map(known ->
                        left.computeIfAbsent(known.sought(), sought -> Set.copyOf(Sets.difference(terms, sought))))
                .reduce(Sets::intersection)
                .orElse(terms);
    }

    /** Those of some terms that a column was found to hold. */
    Set<Long> held(ColumnName column, Set<Long> terms) {
        return earlier.get(column).stream()
                .flatMap(known -> known.held().stream())
                .filter(terms::contains)
                .collect(Collectors.toCollection(HashSet::new));
    }

    void add(Search search) {
        searches.add(search);
        search.columns().forEach(held -> earlier.put(held.column(), new Known(search.sought(), held.terms())));
    }

    public Saved saved() {
        return new Saved(List.copyOf(searches));
    }
}
