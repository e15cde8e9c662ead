package dev.weft.index;

import dev.weft.adapters.data.TableName;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The layout of the index. It holds records and searchable documents.
 *
 * <p>A record is JSON under a name: the {@link Contents}, the {@link LinkRecords}, and one profile per table. A searchable document
 * belongs to one table or column, its <i>place</i>, and holds either its name and comment or a run of its distinct
 * values. All documents of a table carry the id of the attempt that wrote them, so that the old ones can go once the
 * new ones are complete.
 */
final class Documents {
    /** An index of any other format counts as empty, and the next profile run builds it anew. */
    static final String FORMAT = "3";

    static final String FORMAT_KEY = "weft.format";

    static final Term CONTENTS = new Term("record", "contents");
    static final Term JOINS = new Term("record", "joins");
    static final String JSON = "json";

    static final String SOURCE = "source";
    static final String TABLE = "table";
    static final String ATTEMPT = "attempt";
    static final String PLACE = "place";

    static final String TYPE = "type";
    static final String NAME = "name";
    static final String COMMENT = "comment";
    static final String VALUE = "value";
    static final String WHOLE_VALUE = "whole";
    /** The names of the table and column around a document. They add to a match, but do not make one. */
    static final String CONTEXT = "context";

    static final int LONGEST_WHOLE_VALUE = 100;

    /** A column, or with no column the table itself. */
    record Place(TableName table, @Nullable String column, String comment) {}

    private Documents() {}

    static Term profileOf(TableName table) {
        return new Term("record", "profile " + id(table));
    }

    static Term similaritiesFrom(TableName table) {
        return new Term("record", "from " + id(table));
    }

    static Term similaritiesTo(TableName table) {
        return new Term("record", "to " + id(table));
    }

    static String id(TableName table) {
        return String.join("\0", table.source(), table.schema(), table.table());
    }

    static String id(Place place) {
        return id(place.table()) + (place.column() == null ? "" : "\0" + place.column());
    }

    static Document record(Term name, Object value) {
        Document document = new Document();
        Json.store(value, document);
        document.add(new StringField(name.field(), name.text(), Store.NO));
        return document;
    }

    static Document name(Place place) {
        String column = place.column();
        TableName table = place.table();
        Document document = at(place);
        document.add(new TextField(NAME, Words.prepareName(column == null ? table.table() : column), Store.NO));
        document.add(new TextField(COMMENT, Words.prepare(place.comment()), Store.NO));
        return document;
    }

    static Document values(Place place, List<String> values) {
        Document document = at(place);
        for (String value : values) {
            document.add(new StoredField(VALUE, value));
            document.add(new TextField(VALUE, Words.prepare(value), Store.NO));
            if (value.length() <= LONGEST_WHOLE_VALUE) {
                document.add(new StringField(WHOLE_VALUE, Words.whole(value), Store.NO));
            }
        }
        return document;
    }

    private static Document at(Place place) {
        Document document = new Document();
        String column = place.column();

        document.add(new SortedDocValuesField(PLACE, new BytesRef(id(place))));
        document.add(new StoredField(JSON, Json.write(place)));
        document.add(new TextField(CONTEXT, Words.prepareName(place.table().table()), Store.NO));
        if (column != null) {
            document.add(new TextField(CONTEXT, Words.prepareName(column), Store.NO));
        }
        return document;
    }
}
