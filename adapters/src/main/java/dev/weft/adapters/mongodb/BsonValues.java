package dev.weft.adapters.mongodb;

import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.write.Cell;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Weft's values in BSON, where that holds them exactly. */
final class BsonValues {
    private static final Pattern OBJECT_ID = Pattern.compile("[0-9a-f]{24}");

    private static final List<BsonType> NUMBERS = List.of(BsonType.INT64, BsonType.DOUBLE, BsonType.DECIMAL128);

    private BsonValues() {}

    /**
     * A corrected value in the type that its field has, or else the nearest that holds it.
     *
     * @param old the type of the value that it replaces
     */
    static Optional<BsonValue> of(Cell cell, BsonType old, DocumentField field) {
        if (!(cell.value() instanceof List<?> elements)) {
            return scalar(cell, old, field.types());
        }
        Column column = new Column(cell.name(), cell.column().type().elementType(), "");
        BsonArray array = new BsonArray();
        for (Object element : elements) {
            Cell each = new Cell(column, element == null ? null : element.toString(), element);
            scalar(each, BsonType.NULL, field.elementTypes()).ifPresent(array::add);
        }
        return array.size() == elements.size() ? Optional.of(array) : Optional.empty();
    }

    private static Optional<BsonValue> scalar(Cell cell, BsonType old, Set<BsonType> seen) {
        String text = cell.text();
        if (text == null) {
            return Optional.of(BsonNull.VALUE);
        }
        boolean isText = cell.isText();
        List<BsonType> types = new ArrayList<>();
        // A string among numbers is the mistake, and no type to keep.
        if (old != BsonType.STRING || isText) {
            types.add(old);
        }
        if (isText && seen.contains(BsonType.STRING)) {
            types.add(BsonType.STRING);
        }
        seen.stream().filter(type -> type != BsonType.STRING).sorted().forEach(types::add);
        if (!isText && !seen.equals(Set.of(BsonType.STRING))) {
            types.addAll(NUMBERS);
        }
        if (cell.value() instanceof String || seen.contains(BsonType.STRING)) {
            types.add(BsonType.STRING);
        }
        return types.stream()
                .flatMap(type -> Optional.ofNullable(as(type, cell, text)).stream())
                .findFirst();
    }

    private static @Nullable BsonValue as(BsonType type, Cell cell, String text) {
        Object value = cell.value();
        return switch (type) {
            case STRING -> new BsonString(text);
            case BOOLEAN ->
                text.equals("true") || text.equals("false") ? BsonBoolean.valueOf(text.equals("true")) : null;
            case OBJECT_ID -> objectId(text);
            case BINARY ->
                value instanceof byte[] bytes
                        ? new BsonBinary(bytes)
                        : Spelling.isUuid(text) ? new BsonBinary(UUID.fromString(text)) : null;
            case DATE_TIME -> cell.meant() instanceof Instant moment ? dateTime(moment) : null;
            case INT32, INT64, DOUBLE, DECIMAL128 ->
                type == BsonType.DOUBLE && value instanceof Double binary
                        ? new BsonDouble(binary)
                        : cell.number().map(number -> number(type, number)).orElse(null);
            default -> null;
        };
    }

    /** Null unless the text is just what an ObjectId reads as. */
    static @Nullable BsonValue objectId(String text) {
        return OBJECT_ID.matcher(text).matches() ? new BsonObjectId(new ObjectId(text)) : null;
    }

    /** Null if the moment has a part of a millisecond. */
    static @Nullable BsonValue dateTime(Instant moment) {
        return moment.equals(moment.truncatedTo(ChronoUnit.MILLIS)) ? new BsonDateTime(moment.toEpochMilli()) : null;
    }

    private static @Nullable BsonValue number(BsonType type, BigDecimal number) {
        try {
            return switch (type) {
                case INT32 -> new BsonInt32(number.intValueExact());
                case INT64 -> new BsonInt64(number.longValueExact());
                case DOUBLE ->
                    BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0
                            ? new BsonDouble(number.doubleValue())
                            : null;
                default -> new BsonDecimal128(new Decimal128(number));
            };
        } catch (ArithmeticException | NumberFormatException doesNotFit) {
            return null;
        }
    }
}
