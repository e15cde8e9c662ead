package dev.weft.index;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;

/**
 * Writes links. Those that join are few, and are one record. Similarities can be a million, so each table has a record
 * of those that leave it and one of those that reach it, and only the records that differ are written.
 */
final class LinkRecords {
    private static final Term SIMILARITIES = new Term("holds", "similarities");

    private final IndexWriter writer;

    LinkRecords(IndexWriter writer) {
        this.writer = writer;
    }

    /** Writes the links in place of whatever is stored. */
    void replaceAll(List<Link> links) throws IOException {
        writer.deleteDocuments(SIMILARITIES);
        replace(List.of(), links);
    }

    /** Writes the links in place of {@code stored}, which must be all that are. */
    void replace(List<Link> stored, List<Link> links) throws IOException {
        List<Link> joins = links.stream().filter(link -> link.kind().joins()).toList();
        writer.updateDocument(Documents.JOINS, Documents.record(Documents.JOINS, PackedLinks.of(joins)));

        Map<TableName, List<Link>> before = leaving(stored);
        Map<TableName, List<Link>> after = leaving(links);
        Map<TableName, List<Link>> reaching = new HashMap<>();
        for (TableName table : Sets.union(before.keySet(), after.keySet())) {
            List<Link> now = after.getOrDefault(table, List.of());
            List<Link> differing = differing(before.getOrDefault(table, List.of()), now);
            if (!differing.isEmpty()) {
                write(Documents.similaritiesFrom(table), now);
                differing.forEach(link -> reaching.computeIfAbsent(link.toTable(), unused -> new ArrayList<>()));
            }
        }
        for (Link link : links) {
            List<Link> wanted = link.kind().joins() ? null : reaching.get(link.toTable());
            if (wanted != null && !link.fromTable().equals(link.toTable())) {
                wanted.add(link);
            }
        }
        for (var table : reaching.entrySet()) {
            write(Documents.similaritiesTo(table.getKey()), table.getValue());
        }
    }

    private static Map<TableName, List<Link>> leaving(List<Link> links) {
        return links.stream().filter(link -> !link.kind().joins()).collect(groupingBy(Link::fromTable));
    }

    private static List<Link> differing(List<Link> before, List<Link> after) {
        if (before.isEmpty()) {
            return after;
        }
        if (before.equals(after)) {
            return List.of();
        }
        Set<Link> old = new HashSet<>(before);
        return List.copyOf(Sets.symmetricDifference(old, new HashSet<>(after)));
    }

    private void write(Term name, List<Link> links) throws IOException {
        if (links.isEmpty()) {
            writer.deleteDocuments(name);
        } else {
            Document record = Documents.record(name, PackedLinks.of(links));
            record.add(new StringField(SIMILARITIES.field(), SIMILARITIES.text(), Store.NO));
            writer.updateDocument(name, record);
        }
    }
}
