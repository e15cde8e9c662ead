package dev.weft.index;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/** Retrieves the columns of some semantic types, as an answer or as the filter of a search for words. */
final class TypeSearch {
    private final Map<String, Hit> byPlace = new HashMap<>();

    TypeSearch(IndexSearcher searcher, Set<String> sources, Set<String> types) throws IOException {
        Query query = new BooleanQuery.Builder()
                .add(oneOf(Documents.TYPE, types), Occur.FILTER)
                .add(oneOf(Documents.SOURCE, sources), Occur.FILTER)
                .build();
        StoredFields stored = searcher.storedFields();
        for (ScoreDoc found : searcher.search(query, Math.max(1, searcher.count(query))).scoreDocs) {
            Document document = stored.document(found.doc);
            Documents.Place place = Json.read(document, Documents.Place.class);
            byPlace.put(
                    Documents.id(place),
                    new Hit(place.table(), place.column(), 1, "is of type " + document.get(Documents.TYPE)));
        }
    }

    boolean has(String place) {
        return byPlace.containsKey(place);
    }

    /** In order of table and column. */
    List<Hit> all(int limit) {
        return new TreeMap<>(byPlace).values().stream().limit(limit).toList();
    }

    private static Query oneOf(String field, Set<String> terms) {
        return new TermInSetQuery(field, terms.stream().map(BytesRef::new).toList());
    }
}
