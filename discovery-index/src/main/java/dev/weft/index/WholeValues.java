package dev.weft.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.similar.ValueIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;

/** Finds whole values in the index. Like a search, it ignores case and accents. */
final class WholeValues implements ValueIndex {
    private final IndexReader reader;

    WholeValues(IndexReader reader) {
        this.reader = reader;
    }

    @Override
    public Optional<String> term(String value) {
        return value.length() <= Documents.LONGEST_WHOLE_VALUE
                ? Optional.of(WordCutter.whole(value))
                : Optional.empty();
    }

    @Override
    public boolean isAbridged(TableName table) {
        try {
            return new IndexSearcher(reader).count(new TermQuery(new Term(Documents.ABRIDGED, Documents.id(table))))
                    > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Map<String, Set<ColumnName>> holders(Set<String> values, Set<ColumnName> columns) {
        Map<BytesRef, Set<ColumnName>> byTerm = new TreeMap<>();
        Map<String, Set<ColumnName>> holders = new HashMap<>();
        for (String value : values) {
            holders.put(
                    value, byTerm.computeIfAbsent(new BytesRef(WordCutter.whole(value)), unused -> new HashSet<>()));
        }
        try {
            for (LeafReaderContext segment : reader.leaves()) {
                Map<Integer, ColumnName> owners = new HashMap<>();
                for (ColumnName column : columns) {
                    visit(segment.reader(), column, document -> owners.put(document, column));
                }
                Terms terms = segment.reader().terms(Documents.WHOLE_VALUE);
                if (terms != null && !owners.isEmpty()) {
                    collect(terms.iterator(), owners, byTerm);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return holders;
    }

    private static void collect(TermsEnum terms, Map<Integer, ColumnName> owners, Map<BytesRef, Set<ColumnName>> byTerm)
            throws IOException {
        PostingsEnum documents = null;
        for (Map.Entry<BytesRef, Set<ColumnName>> term : byTerm.entrySet()) {
            if (terms.seekExact(term.getKey())) {
                documents = terms.postings(documents, PostingsEnum.NONE);
                while (documents.nextDoc() != NO_MORE_DOCS) {
                    ColumnName owner = owners.get(documents.docID());
                    if (owner != null) {
                        term.getValue().add(owner);
                    }
                }
            }
        }
    }

    @Override
    public void values(ColumnName column, Consumer<String> values) {
        try {
            for (LeafReaderContext segment : reader.leaves()) {
                StoredFields stored = segment.reader().storedFields();
                visit(segment.reader(), column, document -> {
                    for (String value : stored.document(document).getValues(Documents.VALUE)) {
                        values.accept(value);
                    }
                });
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Visits the documents of a column that one segment has. */
    private static void visit(LeafReader segment, ColumnName column, IOConsumer<Integer> visitor) throws IOException {
        PostingsEnum ofTable = segment.postings(new Term(Documents.TABLE, Documents.id(column.table())));
        if (ofTable == null) {
            return;
        }
        SortedDocValues places = DocValues.getSorted(segment, Documents.PLACE);
        int place = places.lookupTerm(new BytesRef(Documents.id(new Documents.Place(column.table(), column.column()))));
        Bits live = segment.getLiveDocs();
        while (place >= 0 && ofTable.nextDoc() != NO_MORE_DOCS) {
            int document = ofTable.docID();
            if ((live == null || live.get(document)) && places.advanceExact(document) && places.ordValue() == place) {
                visitor.accept(document);
            }
        }
    }
}
