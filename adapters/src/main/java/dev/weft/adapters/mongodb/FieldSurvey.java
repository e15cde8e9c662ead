package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Tally;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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

    private final FieldPath path;
    private final Runnable onNewField;
    private final Map<String, FieldSurvey> children = new LinkedHashMap<>();
    private final Set<BsonType> types = EnumSet.noneOf(BsonType.class);
    private final Set<BsonType> elementTypes = EnumSet.noneOf(BsonType.class);
    private final Tally values = new Tally();
    private final Tally elements = new Tally();
    private boolean isMap;

    FieldSurvey(FieldPath path, Runnable onNewField) {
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
        onNewField.run();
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
