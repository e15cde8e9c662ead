package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldSurvey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonType;

/** Says what a survey has seen so far in terms for the server, so that only what is new needs to be fetched. */
final class SeenFields {
    /** The sets of types within which the values themselves have no bearing on the column's type. */
    private static final List<Set<BsonType>> SETTLED_BY_TYPES = List.of(
            Set.of(BsonType.INT32, BsonType.INT64),
            Set.of(BsonType.INT32, BsonType.DOUBLE),
            Set.of(BsonType.BOOLEAN),
            Set.of(BsonType.DATE_TIME));

    /** What a $jsonSchema calls each type. A value of any other is always taken for new. */
    private static final Map<BsonType, String> TYPE_NAMES = Map.ofEntries(
            Map.entry(BsonType.INT32, "int"),
            Map.entry(BsonType.INT64, "long"),
            Map.entry(BsonType.DOUBLE, "double"),
            Map.entry(BsonType.DECIMAL128, "decimal"),
            Map.entry(BsonType.BOOLEAN, "bool"),
            Map.entry(BsonType.DATE_TIME, "date"),
            Map.entry(BsonType.BINARY, "binData"),
            Map.entry(BsonType.STRING, "string"),
            Map.entry(BsonType.OBJECT_ID, "objectId"),
            Map.entry(BsonType.TIMESTAMP, "timestamp"),
            Map.entry(BsonType.DOCUMENT, "object"),
            Map.entry(BsonType.ARRAY, "array"));

    /** A $jsonSchema nests twice as deep as its documents, and the server has a limit. */
    private static final int DEEPEST_DESCRIBED = 20;

    private SeenFields() {}

    /** A $jsonSchema that only those objects at the field's path fit which have no key or type that is new. */
    static BsonDocument objects(FieldSurvey<BsonType> field) {
        if (field.isMap()) {
            return new BsonDocument();
        }
        BsonDocument properties = new BsonDocument();
        field.children().forEach((key, child) -> {
            if (Nameable.is(child.path()) && field.path().keys().size() < DEEPEST_DESCRIBED) {
                properties.append(key, values(child));
            }
        });
        return new BsonDocument("properties", properties).append("additionalProperties", BsonBoolean.FALSE);
    }

    private static BsonDocument values(FieldSurvey<BsonType> field) {
        BsonDocument schema = field.types().contains(BsonType.DOCUMENT) ? objects(field) : new BsonDocument();
        if (field.types().contains(BsonType.ARRAY)) {
            schema.append("items", new BsonDocument("bsonType", names(field.elementTypes())));
        }
        return schema.append("bsonType", names(field.types()));
    }

    private static BsonArray names(Set<BsonType> types) {
        return new BsonArray(
                Stream.concat(types.stream().map(TYPE_NAMES::get).filter(Objects::nonNull), Stream.of("null"))
                        .map(BsonString::new)
                        .toList());
    }

    /** Whether some type in or below the field depends on the values themselves. */
    static boolean valuesDecide(FieldSurvey<BsonType> field) {
        return valuesDecide(field.types())
                || valuesDecide(field.elementTypes())
                || field.children().values().stream().anyMatch(SeenFields::valuesDecide);
    }

    private static boolean valuesDecide(Set<BsonType> types) {
        List<BsonType> plain =
                types.stream().filter(type -> !type.isContainer()).toList();
        return plain.stream().anyMatch(type -> BsonCursor.shape(type).isTyped())
                && SETTLED_BY_TYPES.stream().noneMatch(settled -> settled.containsAll(plain));
    }
}
