package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/**
 * A plan as stages of an aggregation.
 *
 * @param outputs where the plan's columns lie in the documents that the last stage gives
 * @param tested the stored fields that a stage computes with, trusting that they hold only the types that were seen
 * @param exact false if the stages may let more documents through than the plan does
 */
record Pipeline(List<BsonDocument> stages, List<DocumentField> outputs, Set<DocumentField> tested, boolean exact) {
    /** Half of what the server takes in one command. */
    private static final int LARGEST_BYTES = 8 * 1024 * 1024;

    private static final int MOST_STAGES = 500;
    private static final BsonInt32 KEEP = new BsonInt32(1);
    private static final BsonDocument NO_FIELDS = BsonDocument.parse("{$replaceRoot: {newRoot: {$literal: {}}}}");

    /** Whether the server would take a command with these stages. */
    boolean isSendable() {
        return stages.size() <= MOST_STAGES
                && stages.stream().mapToLong(Pipeline::size).sum() <= LARGEST_BYTES;
    }

    private static int size(BsonDocument document) {
        return new RawBsonDocument(document, new BsonDocumentCodec())
                .getByteBuffer()
                .remaining();
    }

    /** The stages that leave only these fields in each document. */
    static List<BsonDocument> projection(List<DocumentField> outputs, CollectionShape shape) {
        List<FieldPath> fetched = FieldPath.outermost(
                outputs.stream().map(field -> Nameable.start(field.path())).toList());
        if (fetched.isEmpty()) {
            return List.of(NO_FIELDS);
        }
        List<BsonDocument> stages = new ArrayList<>();
        if (!fetched.contains(FieldPath.TOP)) {
            BsonDocument fields = new BsonDocument();
            fetched.forEach(path -> fields.append(path.toString(), KEEP));
            if (fetched.stream().noneMatch(path -> path.keys().get(0).equals("_id"))) {
                fields.append("_id", new BsonInt32(0));
            }
            stages.add(new BsonDocument("$project", fields));
        }
        stages.addAll(FieldSelection.removing(shape.hidden().stream()
                .filter(path -> path.ancestors().stream().anyMatch(fetched::contains))
                .toList()));
        return stages;
    }

    /** Stages that give a document if a tested field now holds what the stages were not written for. */
    List<BsonDocument> searchForNewTypes() {
        List<BsonDocument> misfits = new ArrayList<>();
        for (DocumentField field : tested) {
            List<BsonType> known = new ArrayList<>(field.types());
            known.add(BsonType.NULL);
            misfits.add(DocumentFilter.on(
                    field.path(),
                    new BsonDocument("$exists", BsonBoolean.TRUE).append("$not", DocumentFilter.ofType(known))));
            Stream.concat(field.path().ancestors().stream().skip(1), Stream.of(field.path()))
                    .forEach(path ->
                            misfits.add(DocumentFilter.on(path, DocumentFilter.ofType(List.of(BsonType.ARRAY)))));
        }
        return List.of(
                new BsonDocument("$match", DocumentFilter.join("$or", misfits)),
                new BsonDocument("$limit", KEEP),
                NO_FIELDS);
    }

    @Override
    public String toString() {
        return stages.stream().map(BsonDocument::toJson).collect(Collectors.joining(", ", "[", "]"));
    }
}
