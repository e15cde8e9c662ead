package dev.weft.index;

import dev.weft.adapters.data.TableName;
import dev.weft.index.Documents.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/**
 * Numbers the tables and columns of an index, so that a search works on arrays and reads only the few documents that it
 * may show. The numbers follow the order of the names, each table before its columns.
 */
final class Numbering {
    static final int NONE = -1;

    private record Entry(Place place, int table, int nameDocument, String type) {}

    private final List<Entry> entries = new ArrayList<>();
    private final int[] ofDocument;

    Numbering(IndexReader reader) throws IOException {
        ofDocument = new int[reader.maxDoc()];
        Arrays.fill(ofDocument, NONE);
        SortedDocValues ids = MultiDocValues.getSortedValues(reader, Documents.PLACE);
        Terms allTypes = MultiTerms.getTerms(reader, Documents.TYPE);
        if (ids == null || allTypes == null) {
            return;
        }
        Bits live = MultiBits.getLiveDocs(reader);
        for (int doc = ids.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = ids.nextDoc()) {
            ofDocument[doc] = live == null || live.get(doc) ? ids.ordValue() : NONE;
        }
        int[] nameDocuments = new int[ids.getValueCount()];
        String[] types = new String[ids.getValueCount()];
        TermsEnum type = allTypes.iterator();
        for (BytesRef name = type.next(); name != null; name = type.next()) {
            String text = name.utf8ToString();
            PostingsEnum docs = type.postings(null, PostingsEnum.NONE);
            for (int doc = docs.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
                if (ofDocument[doc] != NONE) {
                    nameDocuments[ofDocument[doc]] = doc;
                    types[ofDocument[doc]] = text;
                }
            }
        }
        // An id without a name document belongs to a table or column that is gone.
        int[] numbers = new int[types.length];
        for (int id = 0; id < types.length; id++) {
            numbers[id] = types[id] == null ? NONE : add(ids.lookupOrd(id), nameDocuments[id], types[id]);
        }
        Arrays.setAll(ofDocument, doc -> ofDocument[doc] == NONE ? NONE : numbers[ofDocument[doc]]);
    }

    private int add(BytesRef id, int nameDocument, String type) {
        Place place = Documents.place(id.utf8ToString());
        int number = entries.size();
        int table = place.column() == null ? number : tableOf(number - 1);
        TableName name = table == number ? place.table() : get(table).table();
        entries.add(new Entry(new Place(name, place.column()), table, nameDocument, type));
        return number;
    }

    int count() {
        return entries.size();
    }

    int documents() {
        return ofDocument.length;
    }

    Place get(int place) {
        return entries.get(place).place();
    }

    /** The place of a document, or {@link #NONE}. */
    int ofDocument(int document) {
        return ofDocument[document];
    }

    /** The place of a column's table. For a table, that is itself. */
    int tableOf(int place) {
        return entries.get(place).table();
    }

    /** The place after a table's last column. */
    int endOf(int table) {
        int end = table + 1;
        while (end < count() && tableOf(end) == table) {
            end++;
        }
        return end;
    }

    int nameDocument(int place) {
        return entries.get(place).nameDocument();
    }

    /** A column's semantic type or role. */
    String type(int place) {
        return entries.get(place).type();
    }

    /** The places in some sources that have one of some types, if any are given. */
    BitSet select(Set<String> sources, Set<String> types) {
        BitSet selected = new BitSet(count());
        for (int place = 0; place < count(); place++) {
            if (sources.contains(get(place).table().source()) && (types.isEmpty() || types.contains(type(place)))) {
                selected.set(place);
            }
        }
        return selected;
    }
}
