package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.ColumnNames;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.RawBsonDocument;

/** Reads every document of a collection to find its {@link CollectionShape}. A sample would miss rare fields. */
final class DocumentSurvey {
    private static final int MOST_FIELDS = 10_000;
    private static final FieldPath ID = FieldPath.TOP.child("_id");

    private final RemoteCollection collection;
    private final FieldSurvey top = new FieldSurvey(FieldPath.TOP, this::countField);
    private int fieldCount;
    private long documents;

    private DocumentSurvey(RemoteCollection collection) {
        this.collection = collection;
    }

    static CollectionShape of(
            RemoteCollection collection, TableVersion version, FieldSelection selection, Cancellation cancellation) {
        List<FieldPath> hidden = selection.findHidden(cancellation);
        DocumentSurvey survey = new DocumentSurvey(collection);
        collection.aggregate(FieldSelection.removing(hidden), cancellation, survey::add);
        List<DocumentField> fields = survey.fields(selection);
        Set<FieldPath> fetched =
                fields.stream().map(field -> field.path().nameableStart()).collect(Collectors.toSet());
        return new CollectionShape(
                version,
                fields,
                hidden.stream()
                        .filter(path -> path.ancestors().stream().anyMatch(fetched::contains))
                        .toList(),
                fields.stream()
                        .filter(field -> collection.isPlain() && isKey(field))
                        .map(field -> field.column().name())
                        .toList(),
                collection.comparesByCodePoint(),
                survey.documents);
    }

    private void add(RawBsonDocument document) {
        documents++;
        top.addFields(BsonCursor.of(document));
    }

    private void countField() {
        if (++fieldCount > MOST_FIELDS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    collection.table() + " has more than " + MOST_FIELDS + " different fields, which is Weft's"
                            + " limit. Include only those that you need.");
        }
    }

    private List<DocumentField> fields(FieldSelection selection) {
        List<DocumentField> found = new ArrayList<>();
        top.collectChildren(found, false);
        if (found.isEmpty()) {
            found.add(new DocumentField(InferredType.TEXT.column("_id", "null"), ID, Set.of(), Set.of(), false, false));
        }
        found.removeIf(field -> !selection.shows(field.path()));
        // The key "a.b" and the key "b" inside "a" would share a name.
        List<String> names = ColumnNames.distinct(
                found.stream().map(field -> field.column().name()).toList());
        return IntStream.range(0, found.size())
                .mapToObj(i -> renamed(found.get(i), names.get(i)))
                .toList();
    }

    private static DocumentField renamed(DocumentField field, String name) {
        Column column =
                InferredType.of(field.column()).column(name, field.column().nativeType());
        return new DocumentField(
                column, field.path(), field.types(), field.elementTypes(), field.split(), field.belowArray());
    }

    /** The ids 1 and "1" differ in the server, but not once they are in one column. */
    private static boolean isKey(DocumentField field) {
        return field.path().equals(ID) && (field.types().size() == 1 || FieldSurvey.NUMBERS.containsAll(field.types()));
    }
}
