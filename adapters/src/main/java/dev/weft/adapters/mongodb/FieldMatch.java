package dev.weft.adapters.mongodb;

import static org.bson.BsonType.BOOLEAN;
import static org.bson.BsonType.DATE_TIME;
import static org.bson.BsonType.DECIMAL128;
import static org.bson.BsonType.DOUBLE;
import static org.bson.BsonType.INT32;
import static org.bson.BsonType.INT64;
import static org.bson.BsonType.OBJECT_ID;
import static org.bson.BsonType.STRING;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/**
 * Tests of one field against constants.
 *
 * @param judged the stored types that the server compares as Weft compares the column. A value of any other type, such
 *     as the string "7" among numbers, is let through for Weft to judge.
 */
record FieldMatch(DocumentField field, Set<BsonType> judged, boolean comparesByCodePoint) {

    static final int DECIMAL128_DIGITS = 34;

    /** Empty where a query means something else than SQL does: above all, it looks inside arrays. */
    static Optional<FieldMatch> of(DocumentField field, boolean comparesByCodePoint) {
        DataType type = field.column().type();
        Set<BsonType> judged = type.equals(DataType.TEXT) && field.types().contains(OBJECT_ID)
                ? Set.of(OBJECT_ID)
                : typesHolding(type);
        boolean testable = Nameable.is(field.path())
                && !field.belowArray()
                && !field.types().contains(BsonType.ARRAY)
                && field.column().mostly() == null
                && judged.stream().anyMatch(field.types()::contains);
        return testable ? Optional.of(new FieldMatch(field, judged, comparesByCodePoint)) : Optional.empty();
    }

    /** The stored types that compare with each other as values of this type do. */
    static Set<BsonType> typesHolding(DataType type) {
        return switch (type.kind()) {
            case SMALLINT, INTEGER, BIGINT -> Set.of(INT32, INT64);
            case DOUBLE -> Set.of(INT32, INT64, DOUBLE);
            case DECIMAL -> Set.of(INT32, INT64, DECIMAL128);
            case BOOLEAN -> Set.of(BOOLEAN);
            case TIMESTAMPTZ -> Set.of(DATE_TIME);
            case TEXT -> Set.of(STRING);
            default -> Set.of();
        };
    }

    /** Whether the server compares all the field's values as Weft does. */
    boolean judgesAll() {
        return judged.containsAll(field.types()) && (comparesByCodePoint || !judged.contains(STRING));
    }

    DocumentFilter isNull(boolean outcome) {
        return match(on(new BsonDocument(outcome ? "$eq" : "$ne", BsonNull.VALUE)));
    }

    Optional<DocumentFilter> compare(SqlKind comparison, Object constant) {
        if (comparison == SqlKind.EQUALS || comparison == SqlKind.NOT_EQUALS) {
            return in(List.of(constant), comparison == SqlKind.EQUALS);
        }
        BsonValue value = stored(constant);
        if (value == null) {
            return Optional.empty();
        }
        String operator = switch (comparison) {
            case LESS_THAN -> "$lt";
            case LESS_THAN_OR_EQUAL -> "$lte";
            case GREATER_THAN -> "$gt";
            default -> "$gte";
        };
        BsonDocument query = on(new BsonDocument(operator, value));
        if (operator.startsWith("$gt") && field.column().type().equals(DataType.DOUBLE)) {
            // In PostgreSQL, NaN is greater than every number. In MongoDB's ranges it never falls.
            query = DocumentFilter.join("$or", List.of(query, on(new BsonDocument("$eq", new BsonDouble(Double.NaN)))));
        }
        return Optional.of(match(query));
    }

    Optional<DocumentFilter> in(List<Object> constants, boolean outcome) {
        BsonArray values = new BsonArray();
        for (Object constant : constants) {
            BsonValue value = stored(constant);
            if (value != null) {
                values.add(value);
            } else if (!judged.contains(OBJECT_ID)) {
                // Text that spells no ObjectId simply equals none.
                return Optional.empty();
            }
        }
        if (!outcome) {
            values.add(BsonNull.VALUE);
            return Optional.of(match(on(new BsonDocument("$nin", values))));
        }
        return Optional.of(match(
                on(values.size() == 1 ? new BsonDocument("$eq", values.get(0)) : new BsonDocument("$in", values))));
    }

    /** A regular expression ignores collations. */
    Optional<DocumentFilter> like(String pattern, boolean outcome) {
        return LikePattern.asRegex(pattern)
                .filter(regex -> judged.contains(STRING))
                .map(regex -> match(on(
                        outcome
                                ? new BsonDocument("$regex", regex)
                                : new BsonDocument("$ne", BsonNull.VALUE).append("$not", regex))));
    }

    /** The constant as the field would store it, or null if it has no exact form there. */
    private @Nullable BsonValue stored(Object constant) {
        DataType.Kind kind = field.column().type().kind();
        boolean exactNumbers = kind == DataType.Kind.BIGINT || kind == DataType.Kind.DECIMAL;
        if (constant instanceof String text && judged.contains(OBJECT_ID)) {
            return BsonValues.objectId(text);
        }
        if (constant instanceof String text && judged.contains(STRING) && comparesByCodePoint) {
            return new BsonString(text);
        }
        if (constant instanceof Long integer && exactNumbers) {
            return new BsonInt64(integer);
        }
        if (constant instanceof BigDecimal decimal && exactNumbers && decimal.precision() <= DECIMAL128_DIGITS) {
            return new BsonDecimal128(new Decimal128(decimal));
        }
        if (constant instanceof Number number && kind == DataType.Kind.DOUBLE && !Double.isNaN(number.doubleValue())) {
            return new BsonDouble(number.doubleValue());
        }
        if (constant instanceof Instant time && judged.contains(DATE_TIME)) {
            return BsonValues.dateTime(time);
        }
        return constant instanceof Boolean truth && judged.contains(BOOLEAN) ? BsonBoolean.valueOf(truth) : null;
    }

    private BsonDocument on(BsonDocument test) {
        return DocumentFilter.on(field.path(), test);
    }

    private DocumentFilter match(BsonDocument query) {
        Set<BsonType> others = Sets.difference(field.types(), judged);
        return others.isEmpty()
                ? new DocumentFilter(query, true)
                : new DocumentFilter(
                        DocumentFilter.join("$or", List.of(query, on(DocumentFilter.ofType(others)))), false);
    }
}
