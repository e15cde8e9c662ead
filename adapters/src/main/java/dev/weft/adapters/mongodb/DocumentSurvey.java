package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.documents.FieldSurvey;
import dev.weft.adapters.documents.Shape;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.TableVersion;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonType;

/**
 * Finds the {@link CollectionShape} that reading every document would give, since a sample would miss rare fields.
 *
 * <p>Few documents need to travel for that. Weft reads the first ones, and the server searches the others for any with
 * a key or a type that is new. Only a field whose type depends on its values, such as a decimal, is read in full.
 */
final class DocumentSurvey {

    private static final int DOCUMENTS_A_ROUND = 1000;

    /** Each round searches from the start, so the last takes all the documents that it finds. */
    private static final int ROUNDS = 4;

    private static final FieldPath ID = FieldPath.TOP.child("_id");

    private final RemoteCollection collection;
    private final FieldSurvey<BsonType> top;

    private long documents;

    private DocumentSurvey(RemoteCollection collection) {
        this.collection = collection;
        this.top = FieldSurvey.ofRecords(
                BsonType.class,
                BsonCursor::shape,
                problem -> new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        collection.table() + " " + problem + " Include only those that you need."),
                (field, string) -> {});
    }

    static CollectionShape of(RemoteCollection collection, TableVersion version, FieldSelection selection) {
        List<FieldPath> hidden = selection.findHidden();
        DocumentSurvey survey = new DocumentSurvey(collection);
        survey.read(FieldSelection.removing(hidden));
        List<DocumentField> fields = survey.fields(selection);
        Set<FieldPath> fetched =
                fields.stream().map(field -> Nameable.start(field.path())).collect(Collectors.toSet());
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

    private void read(List<BsonDocument> shown) {
        BsonDocument limit = new BsonDocument("$limit", new BsonInt32(DOCUMENTS_A_ROUND));
        // A view may give other documents each time, and has no cheap count.
        documents = addAll(shown, collection.isPlain() ? List.of(limit) : List.of());
        if (!collection.isPlain() || documents < DOCUMENTS_A_ROUND) {
            return;
        }
        long found = documents;
        for (int round = 1; round <= ROUNDS && found >= DOCUMENTS_A_ROUND; round++) {
            BsonDocument known = new BsonDocument("$jsonSchema", SeenFields.objects(top));
            BsonDocument news = new BsonDocument("$match", new BsonDocument("$nor", new BsonArray(List.of(known))));
            found = addAll(shown, round < ROUNDS ? List.of(news, limit) : List.of(news));
        }
        List<FieldPath> open = top.children().values().stream()
                .filter(SeenFields::valuesDecide)
                .map(FieldSurvey::path)
                .toList();
        open.forEach(path -> top.restart(path.keys().get(0)));
        if (!open.isEmpty()) {
            BsonDocument fields = new BsonDocument();
            open.forEach(path -> fields.append(path.toString(), BsonBoolean.TRUE));
            boolean nameable = open.stream().allMatch(Nameable::is);
            addAll(shown, nameable ? List.of(new BsonDocument("$project", fields)) : List.of());
        }
        documents = collection.estimatedDocuments();
    }

    private long addAll(List<BsonDocument> shown, List<BsonDocument> more) {
        AtomicLong count = new AtomicLong();
        collection.aggregate(Stream.concat(shown.stream(), more.stream()).toList(), document -> {
            count.incrementAndGet();
            top.addFields(BsonCursor.of(document));
        });
        return count.get();
    }

    private List<DocumentField> fields(FieldSelection selection) {
        if (top.children().isEmpty() && selection.shows(ID)) {
            return List.of(
                    new DocumentField(InferredType.TEXT.column("_id", "null"), ID, Set.of(), Set.of(), false, false));
        }
        return top.columns(selection::shows).stream().map(DocumentSurvey::field).toList();
    }

    private static DocumentField field(FieldSurvey.Found<BsonType> found) {
        FieldSurvey<BsonType> field = found.field();
        return new DocumentField(
                field.type().column(found.name(), field.nativeType()),
                field.path(),
                field.types(),
                field.elementTypes(),
                field.isSplit(),
                found.belowArray());
    }

    /** The ids 1 and "1" differ in the server, but not once they are in one column. */
    private static boolean isKey(DocumentField field) {
        return field.path().equals(ID)
                && (field.types().size() == 1
                        || field.types().stream().allMatch(type -> BsonCursor.shape(type) == Shape.NUMBER));
    }
}
