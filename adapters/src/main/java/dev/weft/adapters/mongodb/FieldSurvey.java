package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Tally;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonType;

/** What all documents hold at one path, and below it. */
final class FieldSurvey {
    static final Set<BsonType> NUMBERS = Set.of(BsonType.INT32, BsonType.INT64, BsonType.DOUBLE, BsonType.DECIMAL128);

    /** Without one of these beside it, a string is a string, whatever it spells. */
    private static final Set<BsonType> TYPED = Set.of(
            BsonType.INT32,
            BsonType.INT64,
            BsonType.DOUBLE,
            BsonType.DECIMAL128,
            BsonType.BOOLEAN,
            BsonType.DATE_TIME,
            BsonType.BINARY);

    /** An object with more keys than this, over all documents, is a map whose keys are data. It stays JSON. */
    private static final int MOST_NESTED_KEYS = 500;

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

    private final FieldPath path;
    private final Consumer<FieldPath> onNewField;
    private final Map<String, FieldSurvey> children = new LinkedHashMap<>();
    private final Set<BsonType> types = EnumSet.noneOf(BsonType.class);
    private final Set<BsonType> elementTypes = EnumSet.noneOf(BsonType.class);
    private final Tally values = new Tally();
    private final Tally elements = new Tally();
    private boolean isMap;

    FieldSurvey(FieldPath path, Consumer<FieldPath> onNewField) {
        this.path = path;
        this.onNewField = onNewField;
    }

    /** Counts the fields of an object that lies at this path. */
    void addFields(BsonCursor field) {
        while (!isMap && field.next()) {
            children.computeIfAbsent(field.name(), this::newChild).add(field);
            if (children.size() > MOST_NESTED_KEYS && !path.equals(FieldPath.TOP)) {
                isMap = true;
                children.clear();
            }
        }
    }

    private FieldSurvey newChild(String key) {
        onNewField.accept(path.child(key));
        return new FieldSurvey(path.child(key), onNewField);
    }

    private void add(BsonCursor value) {
        count(value, types, values);
        if (value.type() == BsonType.DOCUMENT) {
            addFields(value.enter());
        } else if (value.type() == BsonType.ARRAY) {
            for (BsonCursor element = value.enter(); element.next(); ) {
                count(element, elementTypes, elements);
            }
        }
    }

    private static void count(BsonCursor value, Set<BsonType> types, Tally tally) {
        if (value.type() != BsonType.NULL) {
            types.add(value.type());
        }
        if (!value.type().isContainer()) {
            tally.add(value.scalar());
        }
    }

    /** A $jsonSchema that only those objects at this path fit which have no key or type that is new. */
    BsonDocument objectsSeen() {
        if (isMap) {
            return new BsonDocument();
        }
        BsonDocument properties = new BsonDocument();
        children.forEach((key, child) -> {
            if (child.path.isNameable() && path.keys().size() < DEEPEST_DESCRIBED) {
                properties.append(key, child.valuesSeen());
            }
        });
        return new BsonDocument("properties", properties).append("additionalProperties", BsonBoolean.FALSE);
    }

    private BsonDocument valuesSeen() {
        BsonDocument schema = types.contains(BsonType.DOCUMENT) ? objectsSeen() : new BsonDocument();
        if (types.contains(BsonType.ARRAY)) {
            schema.append("items", new BsonDocument("bsonType", names(elementTypes)));
        }
        return schema.append("bsonType", names(types));
    }

    private static BsonArray names(Set<BsonType> types) {
        return new BsonArray(
                Stream.concat(types.stream().map(TYPE_NAMES::get).filter(Objects::nonNull), Stream.of("null"))
                        .map(BsonString::new)
                        .toList());
    }

    /** Forgets the fields of this object in which some type depends on the values, and returns their paths. */
    List<FieldPath> restartWhereValuesDecide() {
        List<FieldPath> restarted = children.values().stream()
                .filter(FieldSurvey::valuesDecide)
                .map(child -> child.path)
                .toList();
        children.replaceAll((key, child) -> child.valuesDecide() ? newChild(key) : child);
        return restarted;
    }

    private boolean valuesDecide() {
        return valuesDecide(types)
                || valuesDecide(elementTypes)
                || children.values().stream().anyMatch(FieldSurvey::valuesDecide);
    }

    private static boolean valuesDecide(Set<BsonType> types) {
        List<BsonType> plain =
                types.stream().filter(type -> !type.isContainer()).toList();
        return plain.stream().anyMatch(TYPED::contains)
                && SETTLED_BY_TYPES.stream().noneMatch(settled -> settled.containsAll(plain));
    }

    /** Appends the columns that lie below this path. */
    void collectChildren(List<DocumentField> fields, boolean belowArray) {
        for (FieldSurvey child : children.values()) {
            child.collect(fields, belowArray || types.contains(BsonType.ARRAY));
        }
    }

    private void collect(List<DocumentField> fields, boolean belowArray) {
        boolean split = !children.isEmpty();
        Set<BsonType> own = EnumSet.copyOf(types);
        if (split) {
            own.remove(BsonType.DOCUMENT);
        }
        if (!split || !own.isEmpty()) {
            fields.add(new DocumentField(
                    type(own).column(path.toString(), nativeType(own)), path, types, elementTypes, split, belowArray));
        }
        collectChildren(fields, belowArray);
    }

    private InferredType type(Set<BsonType> own) {
        if (own.stream().noneMatch(BsonType::isContainer)) {
            return settle(own, values);
        }
        boolean evenArrays = own.equals(Set.of(BsonType.ARRAY))
                && elementTypes.stream().noneMatch(BsonType::isContainer)
                && (elementTypes.size() == 1 || NUMBERS.containsAll(elementTypes));
        return InferredType.of(
                evenArrays ? DataType.arrayOf(settle(elementTypes, elements).type()) : DataType.JSON);
    }

    private static InferredType settle(Set<BsonType> types, Tally tally) {
        return types.stream().anyMatch(TYPED::contains) ? tally.settle() : InferredType.TEXT;
    }

    private static String nativeType(Set<BsonType> types) {
        return types.isEmpty()
                ? "null"
                : types.stream()
                        .map(type -> type.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(" or "));
    }
}
