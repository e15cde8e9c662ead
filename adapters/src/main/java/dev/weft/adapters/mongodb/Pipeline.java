package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.FilteredScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
 * @param tested the fields that a stage tests, trusting that they hold only the types that were seen
 * @param exact false if the stages may let more documents through than the plan does
 */
record Pipeline(List<BsonDocument> stages, List<DocumentField> outputs, Set<DocumentField> tested, boolean exact) {
    /** Half of what the server takes in one command. */
    private static final int LARGEST_FILTER_BYTES = 8 * 1024 * 1024;

    private static final BsonInt32 KEEP = new BsonInt32(1);
    private static final BsonDocument NO_FIELDS = BsonDocument.parse("{$replaceRoot: {newRoot: {$literal: {}}}}");

    /** Empty if the server can do nothing of the plan's filter. */
    static Optional<Pipeline> of(FilteredScan scan, CollectionShape shape) {
        TableName table = scan.table().name();
        List<DocumentField> outputs = scan.columns().stream()
                .map(column -> shape.field(table, column))
                .toList();
        if (scan.conditions().isEmpty()) {
            return Optional.of(new Pipeline(projection(outputs, shape), outputs, Set.of(), true));
        }
        MatchWriter writer = new MatchWriter(
                index -> shape.field(table, scan.table().columns().get(index)), shape.comparesByCodePoint());
        return writer.all(scan.conditions())
                .filter(match -> size(match.query()) <= LARGEST_FILTER_BYTES)
                .map(match -> new Pipeline(
                        Stream.concat(
                                        Stream.of(new BsonDocument("$match", match.query())),
                                        projection(outputs, shape).stream())
                                .toList(),
                        outputs,
                        writer.tested(),
                        match.exact()));
    }

    private static int size(BsonDocument document) {
        return new RawBsonDocument(document, new BsonDocumentCodec())
                .getByteBuffer()
                .remaining();
    }

    private static List<BsonDocument> projection(List<DocumentField> outputs, CollectionShape shape) {
        List<FieldPath> fetched = FieldPath.outermost(
                outputs.stream().map(field -> field.path().nameableStart()).toList());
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

    /** Stages that give a document if a tested field now holds what the filter was not written for. */
    List<BsonDocument> searchForNewTypes() {
        List<BsonDocument> misfits = new ArrayList<>();
        for (DocumentField field : tested) {
            List<BsonType> known = new ArrayList<>(field.types());
            known.add(BsonType.NULL);
            misfits.add(Match.on(
                    field.path(), new BsonDocument("$exists", BsonBoolean.TRUE).append("$not", Match.ofType(known))));
            Stream.concat(field.path().ancestors().stream().skip(1), Stream.of(field.path()))
                    .forEach(path -> misfits.add(Match.on(path, Match.ofType(List.of(BsonType.ARRAY)))));
        }
        return List.of(
                new BsonDocument("$match", Match.join("$or", misfits)), new BsonDocument("$limit", KEEP), NO_FIELDS);
    }

    @Override
    public String toString() {
        return stages.stream().map(BsonDocument::toJson).collect(Collectors.joining(", ", "[", "]"));
    }
}
