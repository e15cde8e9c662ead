package dev.weft.index;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.similar.ScanMemory;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;

/** The profiles and links of one commit, each read when first asked for. Safe for many threads. */
final class StoredRecords {
    private static final Comparator<Link> BEST_FIRST = Comparator.comparing(Link::kind)
            .thenComparing(Link::score, Comparator.reverseOrder())
            .thenComparing(Link::fromTable)
            .thenComparing(Link::toTable);

    private final IndexReader reader;
    private final Function<IOException, WeftException> damaged;
    private final Contents contents;
    private final Set<String> sources;
    private final List<TableName> tables;
    private final Map<TableName, TableName> shown;
    private final Cache<TableName, StoredProfile> profiles =
            CacheBuilder.newBuilder().softValues().build();
    private final Supplier<List<Link>> joins = Suppliers.memoize(() -> List.copyOf(links(Documents.JOINS)));
    private final Supplier<Map<TableName, List<Link>>> joinsByTable = Suppliers.memoize(this::groupJoins);
    private volatile boolean hasFailed;

    /** Shows the sources whose settings have these digests. */
    StoredRecords(IndexReader reader, Map<String, String> origins, Function<IOException, WeftException> damaged) {
        this.reader = reader;
        this.damaged = damaged;
        this.contents = read(Documents.CONTENTS, Contents.class).orElse(Contents.EMPTY);
        this.sources = contents.origins().entrySet().stream()
                .filter(origin -> origin.getValue().equals(origins.get(origin.getKey())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toUnmodifiableSet());
        this.tables = contents.tables().stream()
                .filter(table -> sources.contains(table.source()))
                .toList();
        this.shown = Maps.toMap(tables, table -> table);
    }

    /** Notes that the reader may be of no more use, and gives the failure to throw. */
    WeftException failure(IOException cause) {
        hasFailed = true;
        return damaged.apply(cause);
    }

    boolean hasFailed() {
        return hasFailed;
    }

    Contents contents() {
        return contents;
    }

    Set<String> sources() {
        return sources;
    }

    List<TableName> tables() {
        return tables;
    }

    boolean shows(TableName table) {
        return shown.containsKey(table);
    }

    Optional<StoredProfile> profile(TableName table) {
        StoredProfile known = profiles.getIfPresent(table);
        if (known != null || !shows(table)) {
            return Optional.ofNullable(known);
        }
        Optional<StoredProfile> stored = read(Documents.profileOf(table), StoredProfile.class);
        stored.ifPresent(profile -> profiles.put(table, profile));
        return stored;
    }

    ScanMemory.Saved scans() {
        return read(Documents.SCANS, ScanMemory.Saved.class).orElse(new ScanMemory.Saved(List.of()));
    }

    List<Link> joins() {
        return joins.get();
    }

    List<Link> joins(TableName table) {
        return joinsByTable.get().getOrDefault(table, List.of());
    }

    List<Link> links(TableName table) {
        Stream<Link> similarities = Stream.of(Documents.similaritiesFrom(table), Documents.similaritiesTo(table))
                .flatMap(name -> links(name).stream());
        return Stream.concat(joins(table).stream(), similarities.sorted(BEST_FIRST))
                .toList();
    }

    List<Link> links() {
        List<Link> all = new ArrayList<>(joins());
        tables.forEach(table -> all.addAll(links(Documents.similaritiesFrom(table))));
        return all;
    }

    private List<Link> links(Term name) {
        return read(name, PackedLinks.class).map(links -> links.unpack(shown)).orElse(List.of());
    }

    private Map<TableName, List<Link>> groupJoins() {
        Map<TableName, List<Link>> byTable = new HashMap<>();
        for (Link link : joins()) {
            Stream.of(link.fromTable(), link.toTable())
                    .distinct()
                    .forEach(table -> byTable.computeIfAbsent(table, unused -> new ArrayList<>())
                            .add(link));
        }
        byTable.replaceAll((table, links) -> List.copyOf(links));
        return byTable;
    }

    private <T> Optional<T> read(Term name, Class<T> type) {
        try {
            for (var leaf : reader.leaves()) {
                LeafReader segment = leaf.reader();
                PostingsEnum found = segment.postings(name, PostingsEnum.NONE);
                Bits live = segment.getLiveDocs();
                while (found != null && found.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    if (live == null || live.get(found.docID())) {
                        return Optional.of(
                                RecordJson.read(segment.storedFields().document(found.docID()), type));
                    }
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
