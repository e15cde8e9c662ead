package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldPath;
import java.util.Collection;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonType;

/**
 * A query that finds every document for which some condition holds.
 *
 * @param exact whether it finds no others
 */
record DocumentFilter(BsonDocument query, boolean exact) {
    static final DocumentFilter EVERYTHING = new DocumentFilter(new BsonDocument(), true);
    static final DocumentFilter NOTHING = new DocumentFilter(BsonDocument.parse("{_id: {$in: []}}"), true);

    static BsonDocument on(FieldPath path, BsonDocument test) {
        return new BsonDocument(path.toString(), test);
    }

    static BsonDocument ofType(Collection<BsonType> types) {
        return new BsonDocument(
                "$type",
                new BsonArray(types.stream()
                        .sorted()
                        // Queries call MinKey -1, which is what its byte is when signed.
                        .map(type -> new BsonInt32((byte) type.getValue()))
                        .toList()));
    }

    /** {@code $and} or {@code $or} over at least one query. */
    static BsonDocument join(String operator, List<BsonDocument> queries) {
        return queries.size() == 1 ? queries.get(0) : new BsonDocument(operator, new BsonArray(queries));
    }
}
