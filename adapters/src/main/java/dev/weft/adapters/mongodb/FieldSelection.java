package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;

/**
 * Keeps excluded fields in the server. Globs can only be matched against names, so the server is first asked for the
 * names alone, and then told to leave out those that are hidden.
 */
record FieldSelection(Selection selection, RemoteCollection collection) {
    private static final BsonDocument START = stage("{$project: {_id: 0, path: {$literal: []}, value: '$$ROOT'}}");
    private static final BsonDocument OPEN_ARRAY =
            stage("{$unwind: {path: '$value', preserveNullAndEmptyArrays: true}}");
    private static final String IS_OBJECT = "{$eq: [{$type: '$value'}, 'object']}";
    private static final List<BsonDocument> ONE_LEVEL_DOWN = List.of(
            stage("{$match: {$expr: " + IS_OBJECT + "}}"),
            stage("{$project: {path: 1, entry: {$objectToArray: '$value'}}}"),
            stage("{$unwind: '$entry'}"),
            stage("{$project: {path: {$concatArrays: ['$path', ['$entry.k']]}, value: '$entry.v'}}"),
            OPEN_ARRAY,
            OPEN_ARRAY,
            OPEN_ARRAY);
    private static final BsonDocument DISTINCT_PATHS =
            stage("{$group: {_id: '$path', nests: {$max: " + IS_OBJECT + "}}}");

    private static BsonDocument stage(String json) {
        return BsonDocument.parse(json);
    }

    boolean shows(FieldPath path) {
        return selection.showsColumn(collection.table(), collection.database(), path.toString());
    }

    /** The outermost fields of which nothing is shown. */
    List<FieldPath> findHidden() {
        if (selection.showsAll()) {
            return List.of();
        }
        List<FieldPath> paths = allPaths();
        Set<FieldPath> needed = new HashSet<>();
        paths.stream().filter(this::shows).forEach(path -> {
            needed.add(path);
            needed.addAll(path.ancestors());
        });
        List<FieldPath> hidden = FieldPath.outermost(paths.stream()
                .filter(path -> !needed.contains(path))
                .sorted(Comparator.comparing(FieldPath::toString))
                .toList());
        for (FieldPath path : hidden) {
            if (path.keys().size() > 1 && !Nameable.is(path)) {
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED,
                        "MongoDB cannot leave out the nested field " + path + " of " + collection.table()
                                + ", since a key in it has a dot or a $. Exclude all of "
                                + path.keys().get(0) + ".");
            }
        }
        return hidden;
    }

    private List<FieldPath> allPaths() {
        List<FieldPath> paths = new ArrayList<>();
        List<BsonDocument> descent = new ArrayList<>(List.of(START));
        AtomicBoolean deeper = new AtomicBoolean(true);
        while (deeper.getAndSet(false)) {
            descent.addAll(ONE_LEVEL_DOWN);
            collection.aggregate(
                    Stream.concat(descent.stream(), Stream.of(DISTINCT_PATHS)).toList(), found -> {
                        paths.add(new FieldPath(found.getArray("_id").stream()
                                .map(key -> key.asString().getValue())
                                .toList()));
                        deeper.compareAndSet(false, found.getBoolean("nests").getValue());
                    });
        }
        return paths;
    }

    /** The stages that take these fields out of each document. */
    static List<BsonDocument> removing(List<FieldPath> hidden) {
        List<BsonDocument> stages = new ArrayList<>();
        BsonArray names = new BsonArray();
        for (FieldPath path : hidden) {
            BsonString name = new BsonString(path.toString());
            if (Nameable.is(path)) {
                names.add(name);
            } else {
                BsonDocument removal = stage("{input: '$$ROOT'}").append("field", new BsonDocument("$literal", name));
                stages.add(new BsonDocument("$replaceWith", new BsonDocument("$unsetField", removal)));
            }
        }
        if (!names.isEmpty()) {
            stages.add(new BsonDocument("$unset", names));
        }
        return stages;
    }
}
