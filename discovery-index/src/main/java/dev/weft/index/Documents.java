package dev.weft.index;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.DoubleRange;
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
 * <p>A record is JSON under a name: the {@link Contents}, the {@link LinkRecords}, what scans of tables found, and one profile per table. A searchable document
 * belongs to one table or column, its <i>place</i>, and holds either its name, comment, type and {@link Spread}, or a run of its distinct
 * values. All documents of a table carry the id of the attempt that wrote them, so that the old ones can go once the
 * new ones are complete.
 */
final class Documents {
    /** An index of any other format counts as empty, and the next profile run builds it anew. */
    static final String FORMAT = "3";

    static final String FORMAT_KEY = "weft.format";

    static final Term CONTENTS = new Term("record", "contents");
    static final Term JOINS = new Term("record", "joins");
    static final Term SCANS = new Term("record", "scans");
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
    /** The least and greatest value, as a reason tells of them. */
    static final String EXTENT = "extent";

    static final String SPREAD = "spread";

    static final String TYPE_OF_TABLE = "";

    static final int LONGEST_WHOLE_VALUE = 100;

    /** Names a table of which only some values were stored. */
    static final String ABRIDGED = "abridged";

    /** A column, or with no column the table itself. */
    record Place(TableName table, @Nullable String column) {}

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
        RecordJson.store(value, document);
        document.add(new StringField(name.field(), name.text(), Store.NO));
        return document;
    }

    static Place place(String id) {
        String[] parts = id.split("\0", 4);
        return new Place(new TableName(parts[0], parts[1], parts[2]), parts.length == 4 ? parts[3] : null);
    }

    /** The field of the least and greatest position of the columns on one scale. */
    static String extentOn(Range.Scale scale) {
        return EXTENT + " " + scale;
    }

    static Document name(TableProfile table) {
        return name(new Place(table.name(), null), table.name().table(), table.comment(), TYPE_OF_TABLE);
    }

    static Document name(TableName table, ColumnProfile column) {
        Document document =
                name(new Place(table, column.name()), column.name(), column.comment(), column.semanticType());
        Spread.of(column).ifPresent(spread -> {
            document.add(new DoubleRange(
                    extentOn(Spread.scaleOf(column)), new double[] {spread.least()}, new double[] {spread.greatest()}));
            document.add(new BinaryDocValuesField(SPREAD, spread.toBytes()));
            document.add(new StoredField(
                    EXTENT,
                    spread.least() == spread.greatest()
                            ? "the only one is " + column.min()
                            : "they run from " + column.min() + " to " + column.max()));
        });
        return document;
    }

    private static Document name(Place place, String name, String comment, String type) {
        Document document = at(place);
        document.add(new TextField(NAME, WordCutter.ofName(name), Store.NO));
        document.add(new TextField(COMMENT, comment, Store.YES));
        document.add(new StringField(TYPE, type, Store.NO));
        return document;
    }

    static Document values(Place place, List<String> values) {
        Document document = at(place);
        values.forEach(value -> document.add(new StoredField(VALUE, value)));
        document.add(ValueTerms.words(values));
        document.add(ValueTerms.wholes(values));
        return document;
    }

    private static Document at(Place place) {
        Document document = new Document();
        document.add(new SortedDocValuesField(PLACE, new BytesRef(id(place))));
        return document;
    }
}
